# frozen_string_literal: true

module Roundhouse
  module Runtime
    # Helpers ask a record again and again whether it has `to_model` and the like, and each time the question climbs a tower of `super`.
    module Models
      PATH = Linker::FastPath.new(:model_questions) #: Linker::FastPath

      # A record that is its own model, and leaves `respond_to?` to Rails.
      PLAIN = PATH.guard(
        {"ActiveModel::Conversion" => %i[to_model]},
        chains: {respond_to?: %w[ActiveRecord::AttributeMethods ActiveModel::AttributeMethods]}
      ) #: Linker::Guard

      #: (untyped) -> untyped
      def self.of(object) = (own?(object) || !object.respond_to?(:to_model)) ? object : object.to_model

      #: (untyped) -> bool
      def self.own?(object) = surely_responds?(object, :to_model)

      #: (untyped, Symbol) -> bool
      def self.responds?(object, name) = surely_responds?(object, name) || object.respond_to?(name)

      # A record disowns a method that shares its name with a column, such as `model_name`, unless that column was selected.
      #: (untyped, Symbol) -> bool
      def self.surely_responds?(object, name)
        PLAIN.covers?(object) && Native.has_public_method?(object, name) && !object.class.symbol_column_to_string(name)
      end
      private_class_method :surely_responds?
    end
  end
end
