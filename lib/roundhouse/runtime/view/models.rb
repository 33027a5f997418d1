# frozen_string_literal: true

module Roundhouse
  module Runtime
    # Helpers ask a record again and again whether it has `to_model` and the like, and Active Record looks through its columns each time.
    module Models
      PATH = Linker::FastPath.new(:model_questions) #: Linker::FastPath
      PATH.assumptions.skips "ActiveRecord::Base.", :symbol_column_to_string

      # A record that is its own model, and responds to all that Active Model gives it. No column can take one of those names.
      PLAIN = PATH.guard(
        {"ActiveModel::Conversion" => %i[to_model]},
        chains: {respond_to?: %w[ActiveRecord::AttributeMethods ActiveModel::AttributeMethods]}
      ) #: Linker::Guard

      #: (untyped) -> untyped
      def self.of(object) = (PLAIN.covers?(object) || !object.respond_to?(:to_model)) ? object : object.to_model

      # For a method that every record has. Rails is asked if the class has hidden it.
      #: (untyped, Symbol) -> bool
      def self.responds?(object, name) = (PLAIN.covers?(object) && Native.has_public_method?(object, name)) || object.respond_to?(name)
    end
  end
end
