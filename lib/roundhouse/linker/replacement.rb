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
      # @rbs @installed: bool

      @all = {}

      #: () -> Hash[[Module, Symbol], Replacement]
      def self.installed = @all

      # Rails' own method, if it has one, where this is a specialised one; else the method itself.
      #: (UnboundMethod, Symbol) -> UnboundMethod?
      def self.stock_behind(method, name)
        replacement = installed[[method.owner, name]]
        replacement ? replacement.stock_behind(method) : method
      end

      #: (String, Symbol, Module) -> void
      def initialize(owner, name, definitions)
        @owner = owner
        @name = name
        @specialised = definitions.instance_method(name)
        @stock = nil
        @installed = false
      end

      #: (UnboundMethod) -> UnboundMethod?
      def stock_behind(method)
        specialised?(method) ? @stock : method
      end

      #: () -> void
      def install
        return if in_place?

        @stock = Definition.own(owner, @name)
        # Never removed: a patch may hold the specialised definition under an alias.
        define(:"_roundhouse_stock_#{@specialised.original_name}", @stock, private: true) if @stock && @name == @specialised.original_name
        Replacement.installed[[owner, @name]] = self
        @installed = true
        # A public method on a controller would be an action.
        define(@name, @specialised, private: (@stock ? owner : @specialised.owner).private_method_defined?(@name, false))
      end

      # A patch that has taken the method's place keeps it. In a frozen module it stays, and passes each call on.
      # So does one of roundhouse's own helpers, which another thread may be about to call.
      #: () -> void
      def uninstall
        return unless @installed && in_place? && !owner.frozen? && !@name.start_with?("_roundhouse_")

        @stock ? define(@name, @stock) : owner.remove_method(@name)
      end

      private

      #: () -> Module
      def owner = Definition.resolve(@owner)

      #: () -> bool
      def in_place? = specialised?(Definition.own(owner, @name))

      #: (UnboundMethod?) -> bool
      def specialised?(method) = method&.source_location == @specialised.source_location

      #: (Symbol, untyped, ?private: bool) -> void
      def define(name, method, private: owner.private_method_defined?(name, false))
        verbose, $VERBOSE = $VERBOSE, nil
        # Private from the start, since a log subscriber takes each public method that it gains for an event's name.
        owner.module_eval do
          __send__(:private) if private
          define_method(name, method)
        end
      ensure
        $VERBOSE = verbose
      end
    end
  end
end
