# frozen_string_literal: true

require "json"
require "tmpdir"

namespace :known_definitions do
  table_path = "lib/roundhouse/linker/known_definitions.json"

  # Boots an empty app with every gem that has a fast path, and returns what those paths assume.
  on_rails = lambda do
    require "rails/all"
    %w[jbuilder propshaft importmap-rails turbo-rails cancancan deface].each { |name| require name if Gem.loaded_specs.key?(name) }
    require "sprockets/rails/helper" if Gem.loaded_specs.key?("sprockets-rails") # Its railtie would clash with Propshaft's.
    require "opentelemetry/instrumentation/active_record/patches/querying" if Gem.loaded_specs.key?("opentelemetry-instrumentation-active_record")
    require "active_support/all"
    ENV["DATABASE_URL"] = "sqlite3::memory:"
    Class.new(Rails::Application) do
      define_singleton_method(:name) { "Empty::Application" }
      config.root = Dir.mktmpdir.tap { |root| at_exit { FileUtils.rm_rf(root) } }
      config.eager_load = false
      config.logger = Logger.new(nil)
    end.initialize!
    [ActionView::Base, ActionController::Base, ActiveRecord::Base].each(&:name)
  end

  on_roda = lambda do
    %w[roda sequel sequel/adapters/sqlite roda/plugins/render roda/plugins/partials roda/plugins/route_csrf sequel/plugins/validation_helpers].each { |name| require name }
    require_relative "../lib/roundhouse/setup"
  end

  subjects = lambda do
    Gem.loaded_specs.key?("railties") ? on_rails.call : on_roda.call
    require_relative "../lib/roundhouse/runtime"
    Roundhouse::FrontEnd.current.add_late_paths
    Roundhouse::Runtime::PATHS.each(&:watch).flat_map { |path| path.assumptions.subjects }
  end

  # Rails' version, or for a definition in another gem, that gem's name and version.
  release_of = lambda do |subject|
    file, = subject.location || []
    gem = Gem.loaded_specs.values.find { |spec| file&.start_with?("#{spec.full_gem_path}/") }
    next gem&.full_name || "native" unless defined?(Rails)

    (gem.nil? || gem.version.to_s == Rails.version) ? Rails.version : gem.full_name
  end

  desc "List the definitions in this bundle that no lowering was checked against"
  task unknown: :compile do
    puts subjects.call.reject(&:known?).map(&:label).uniq
  end

  desc "Accept this bundle's definitions, once those that known_definitions:unknown lists have been read (EXCEPT=LABEL,LABEL)"
  task accept: :compile do
    refused = ENV.fetch("EXCEPT", "").split(",")
    current = subjects.call.reject { |subject| refused.include?(subject.label) }.map { |subject| [subject.label, subject.fingerprint, release_of.call(subject)] }
    File.open(__dir__) do |lock|
      lock.flock(File::LOCK_EX)
      table = JSON.parse(File.read(table_path))
      current.each { |label, fingerprint, release| (table[label] ||= {})[fingerprint] = [*table[label][fingerprint], release].uniq.sort }
      lines = table.sort.map { |label, releases| "  #{JSON.generate(label)}: #{JSON.generate(releases.sort.to_h)}" }
      File.write("#{table_path}.new", "{\n#{lines.join(",\n")}\n}\n")
      File.rename("#{table_path}.new", table_path)
    end
  end
end
