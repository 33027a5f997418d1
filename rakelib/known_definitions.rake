# frozen_string_literal: true

require "json"

namespace :known_definitions do
  table_path = "lib/roundhouse/linker/known_definitions.json"

  # The fingerprint of everything that a fast path assumes, in the Rails of the current bundle.
  fingerprints = lambda do
    require "rails"
    require "action_controller/railtie"
    require "action_view/railtie"
    require "active_support/all"
    require_relative "../lib/roundhouse/runtime"
    [ActionView::Base, ActionController::Base].each(&:name)
    Roundhouse::Runtime::PATHS.flat_map { |path| path.assumptions.subjects }.to_h { |subject| [subject.label, subject.fingerprint] }
  end

  desc "List the definitions in this bundle's Rails that no lowering was checked against"
  task unknown: :compile do
    table = JSON.parse(File.read(table_path))
    fingerprints.call.each { |label, fingerprint| puts label unless table[label]&.key?(fingerprint) }
  end

  desc "Accept this bundle's Rails, once what known_definitions:unknown lists has been read and the specs pass"
  task accept: :compile do
    current = fingerprints.call
    table = JSON.parse(File.read(table_path))
    lines = current.sort.map do |label, fingerprint|
      releases = table.fetch(label, {}).transform_values { |versions| versions - [Rails.version] }
      releases[fingerprint] = [*releases[fingerprint], Rails.version].sort_by { |version| Gem::Version.new(version) }
      "  #{label.to_json}: #{JSON.generate(releases.reject { |_, versions| versions.empty? }.sort.to_h)}"
    end
    File.write(table_path, "{\n#{lines.join(",\n")}\n}\n")
  end
end
