# frozen_string_literal: true

require_relative "definition"
require_relative "replacement"

module Roundhouse
  class Linker
    # One definition of Rails' that a fast path assumes. There are thousands, which last as long as the process, so paths share them.
    class Subject
      # @rbs @kind: Symbol
      # @rbs @find: (^(untyped) -> Proc)?

      @all = {}

      # The kinds are the method that a call has `reached`, a module's `own` behind any prepended ones, and a `constant`.
      #: (Symbol, String, Symbol) -> Subject
      def self.of(kind, owner, name) = ((@all[kind] ||= {})[owner] ||= {})[name] ||= new(kind, -owner, name, nil)

      attr_reader :owner #: String
      attr_reader :name #: Symbol

      # For a `proc`, `find` takes the owner and returns it.
      #: (Symbol, String, Symbol, (^(untyped) -> Proc)?) -> void
      def initialize(kind, owner, name, find)
        @kind, @owner, @name, @find = kind, owner, name, find
      end

      #: () -> String
      def label
        return "#{owner}::#{name}" if @kind == :constant

        (@kind == :proc) ? "#{owner} (#{name})" : Definition.label(owner, name)
      end

      # Its source location, or false if there is no definition.
      #: () -> untyped
      def location
        mod = Definition.resolve(owner)
        case @kind
        when :constant then mod.const_source_location(name) || false
        when :proc then @find&.call(mod)&.source_location
        when :own then stock_location(Definition.own(mod, name))
        else stock_location(Definition.reached(mod, name))
        end
      end

      #: () -> String
      def fingerprint = ((found = location) == false) ? "absent" : Definition.fingerprint(found)

      #: () -> bool
      def known? = Definition.known?(label, fingerprint)

      private

      #: (UnboundMethod?) -> untyped
      def stock_location(found)
        method = Replacement.stock_behind(found, name) if found
        method ? method.source_location : false
      end
    end
  end
end
