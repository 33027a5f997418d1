# frozen_string_literal: true

module Roundhouse
  module Compare
    # Replaces methods until `undo`. A `prepend` could not be taken back, and would break a later `travel_to`.
    class Patches
      # @rbs @undos: Array[^() -> void]

      #: () { (Patches) -> untyped } -> untyped
      def self.during
        patches = new
        yield patches
      ensure
        patches&.undo
      end

      #: () -> void
      def initialize
        @undos = []
      end

      # The block takes the receiver, then the arguments. Returns the method that was replaced, for the block to call.
      #: (Module, Symbol) { (?) -> untyped } -> untyped
      def replace(owner, name, &body)
        original = beneath_prepends(owner, name)
        own = owner.method_defined?(name, false) || owner.private_method_defined?(name, false)
        hidden = owner.private_method_defined?(name)

        owner.remove_method(name) if own
        define(owner, name, with_receiver(body), hidden)
        on_undo do
          owner.remove_method(name)
          define(owner, name, original, hidden) if own
        end
        original
      end

      #: () { () -> void } -> void
      def on_undo(&block)
        @undos << block
      end

      #: () -> void
      def undo
        @undos.pop&.call until @undos.empty?
      end

      private

      #: (untyped) -> Proc
      def with_receiver(body)
        proc { |*arguments, &block| body.call(self, *arguments, &block) }.ruby2_keywords
      end

      #: (Module, Symbol) -> untyped
      def beneath_prepends(owner, name)
        prepended = owner.ancestors.take_while { |ancestor| ancestor != owner }
        method = owner.instance_method(name) #: untyped
        method = method.super_method while method && prepended.include?(method.owner)
        method
      end

      #: (Module, Symbol, untyped, bool) -> void
      def define(owner, name, body, hidden)
        owner.define_method(name, body)
        owner.send(:private, name) if hidden
      end
    end
  end
end
