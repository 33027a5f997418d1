# frozen_string_literal: true

require "json"

module Roundhouse
  class Linker
    # Finds a method or constant of Rails, and tells whether its code is one that the lowerings were checked against.
    module Definition
      TABLE = File.expand_path("known_definitions.json", __dir__.to_s)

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

      # A digest of the statement that defines it, or a word where there is no Ruby to digest.
      #: (untyped) -> String
      def self.fingerprint(location)
        file, line = location
        return "native" if file.nil? || file.start_with?("<internal:")

        statements(file).find { |first, last, _| line.between?(first, last) }&.last || "unreadable"
      end

      #: (String, String) -> bool
      def self.known?(label, fingerprint)
        known = (@known ||= JSON.parse(File.read(TABLE)))
        known[label]&.key?(fingerprint) || false
      end

      #: (String) -> Array[[Integer, Integer, String]]
      def self.statements(file)
        @statements[file] ||= File.file?(file) ? Native.definition_digests(File.binread(file)) : []
      end

      private_class_method :statements
    end
  end
end
