# frozen_string_literal: true

module Roundhouse
  module Runtime
    # The objects that generated Ruby refers to. Each becomes an instance variable of the object that runs that Ruby.
    class Held
      # @rbs @objects: Array[untyped]

      #: () -> void
      def initialize
        @objects = []
      end

      # The variable's name.
      #: (untyped) -> String
      def add(object) = "@o#{@objects.push(object).size - 1}"

      #: [T] (T) -> T
      def give_to(runner)
        @objects.each_with_index { |object, index| (_ = runner).instance_variable_set(:"@o#{index}", object) }
        runner
      end
    end
  end
end
