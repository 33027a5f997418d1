# frozen_string_literal: true

require_relative "definition"

module Roundhouse
  class Linker
    # One of Rails' methods, swapped in place for a specialised definition.
    #
    # Prepending would be simpler, but it would hide what gems had prepended earlier,
    # and would loop for ever under a later `alias_method` chain.
    class Replacement
      # @rbs @owner: String
      # @rbs @name: Symbol
      # @rbs @specialised: UnboundMethod
      # @rbs @stock: UnboundMethod?

      @installed = {}

      #: () -> Hash[[Module, Symbol], Replacement]
      def self.installed = @installed

      # Rails' own method if this is a specialised one; else the method itself.
      #: (UnboundMethod, Symbol) -> UnboundMethod
      def self.stock_behind(method, name)
        installed[[method.owner, name]]&.stock_behind(method) || method
      end

      #: (String, Symbol, Module) -> void
      def initialize(owner, name, definitions)
        @owner = owner
        @name = name
        @specialised = definitions.instance_method(name)
        @stock = nil
      end

      #: (UnboundMethod) -> UnboundMethod?
      def stock_behind(method)
        @stock if method.source_location == @specialised.source_location
      end

      #: () -> void
      def install
        return if in_place?

        @stock = Definition.own(owner, @name)
        # Never removed: a patch may hold the specialised definition under an alias.
        define(:"_roundhouse_stock_#{@specialised.original_name}", @stock, private: true) if @name == @specialised.original_name
        Replacement.installed[[owner, @name]] = self
        define(@name, @specialised)
      end

      # A patch that has taken the method's place keeps it. In a frozen module it stays, and passes each call on.
      #: () -> void
      def uninstall
        define(@name, @stock) if @stock && in_place? && !owner.frozen?
      end

      private

      #: () -> Module
      def owner = Definition.resolve(@owner)

      #: () -> bool
      def in_place? = Definition.own(owner, @name)&.source_location == @specialised.source_location

      #: (Symbol, untyped, ?private: bool) -> void
      def define(name, method, private: owner.private_method_defined?(name, false))
        ::Kernel.silence_warnings { owner.define_method(name, method) }
        owner.__send__(:private, name) if private
      end
    end
  end
end
