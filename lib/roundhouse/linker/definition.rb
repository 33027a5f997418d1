# frozen_string_literal: true

require "json"
require_relative "../rails_version"

module Roundhouse
  class Linker
    # Finds a method or constant of Rails, and tells whether its code is one that the lowerings were checked against.
    module Definition
      TABLE = File.expand_path("known_definitions.json", __dir__.to_s)
      DIGEST_SIZE = 16
      ANY = "*"

      @statements = {}

      # `"ERB::Util."` is the singleton class of ERB::Util.
      #: (String) -> Module
      def self.resolve(owner)
        found = Object.const_get(owner.delete_suffix("."))
        owner.end_with?(".") ? found.singleton_class : found
      end

      #: (String, Symbol) -> String
      def self.label(owner, name) = owner.end_with?(".") ? "#{owner}#{name}" : "#{owner}##{name}"

      # The method that a call on an instance of `mod` reaches.
      #: (Module, Symbol) -> UnboundMethod?
      def self.reached(mod, name)
        mod.instance_method(name) if mod.method_defined?(name) || mod.private_method_defined?(name)
      end

      # The method that `mod` itself holds, behind any prepended ones.
      #: (Module, Symbol) -> UnboundMethod?
      def self.own(mod, name)
        method = reached(mod, name)
        method = method.super_method until method.nil? || method.owner == mod
        method
      end

      # Whether `mod` has the definitions that these modules hold, in this order, and no other but Ruby's own.
      # Where the list starts with `ANY`, others may stand in front of them.
      #: (Module, Symbol, Array[String]) -> bool
      def self.chained?(mod, name, owners)
        methods = Enumerator.produce(reached(mod, name)) { |method| method&.super_method }.take_while(&:itself)
        found = methods.compact.map(&:owner) - ::Object.ancestors
        listed = (owners - [ANY]).map { |owner| resolve(owner) }.select { |owner| own(owner, name) }
        ((owners.first == ANY) ? found.drop_while { |owner| owner != listed.first } : found) == listed
      end

      # A digest of the statement that defines it, or a word where there is no Ruby to digest.
      #: (untyped) -> String
      def self.fingerprint(location)
        file, line = location
        return "native" if file.nil? || file.start_with?("<internal:")

        firsts, lasts, digests = statements(file)
        index = lasts.bsearch_index { |last| last >= line }
        (digests[index * DIGEST_SIZE, DIGEST_SIZE] if index && firsts[index] <= line) || "unreadable"
      end

      # A definition from another series of Rails does not count, since fast paths choose their behaviour by series.
      #: (String, String) -> bool
      def self.known?(label, fingerprint)
        known = (@known ||= table.transform_values do |releases_by_fingerprint|
          releases_by_fingerprint.keys.select { |key| releases_by_fingerprint[key].any? { |release| in_series?(release) } }.join(" ")
        end)
        known[label]&.split&.include?(fingerprint) || false
      end

      # Whether a method is as it was in a release whose version begins so.
      #: (String, String, Symbol) -> bool
      def self.as_in?(version, owner, name)
        method = own(resolve(owner), name)&.then { |found| Replacement.stock_behind(found, name) }
        table.dig(label(owner, name), fingerprint(method&.source_location)).to_a.any? { |release| release.start_with?(version) }
      end

      #: () -> Hash[String, Hash[String, Array[String]]]
      def self.table = JSON.parse(File.read(TABLE))

      # A release of Rails is a bare version. Another gem's begins with its name.
      #: (String) -> bool
      def self.in_series?(release) = !release.match?(/\A\d/) || (FrontEnd.rails? && release.start_with?("#{RailsVersion.series}."))

      # First lines, last lines and digests. An object for each statement would slow every full garbage collection.
      #: (String) -> [Array[Integer], Array[Integer], String]
      def self.statements(file)
        @statements[file] ||= begin
          all = File.file?(file) ? Native.definition_digests(File.binread(file)) : [] #: Array[[Integer, Integer, String]]
          [all.map { |first, _, _| first }, all.map { |_, last, _| last }, all.map { |_, _, digest| digest }.join]
        end
      end

      private_class_method :table, :in_series?, :statements
    end
  end
end
