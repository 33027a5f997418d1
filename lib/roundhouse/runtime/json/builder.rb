# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Json
      # Jbuilder's keys and `extract!`. They fill the same hash as ever, which blocks merge into and `cache!` stores,
      # but without the calls that pass each key's arguments on and ask again what they are.
      module Builder
        module Jbuilder
          #: (*untyped) ?{ (*untyped) -> untyped } -> untyped
          def method_missing(*arguments, &block) # standard:disable Style/MissingRespondToMissing
            name, value = arguments
            simple = arguments.size == 2 && !block && !@deep_format_keys && !(::Jbuilder === value)
            if !simple || !Builder.takes?(@attributes, name, value) || !(TEMPLATE.covers?(self) || BUILDER.covers?(self))
              _roundhouse_stock_method_missing(*arguments, &block)
            elsif !(@ignore_nil && value.nil?)
              @attributes = {} if ::Jbuilder::Blank === @attributes
              @attributes[@key_formatter ? @key_formatter.format(name) : name.name] = value
            end
          end

          private

          #: (untyped, Array[untyped]) -> untyped
          def _extract_method_values(object, names)
            return _roundhouse_stock__extract_method_values(object, names) unless EXTRACTOR.covers?(self)

            names.each do |name|
              value = object.public_send(name)
              if @deep_format_keys || !Builder.takes?(@attributes, name, value)
                _set_value(name, _format_keys(value))
              elsif !(@ignore_nil && value.nil?)
                @attributes = {} if ::Jbuilder::Blank === @attributes
                @attributes[@key_formatter ? @key_formatter.format(name) : name.name] = value
              end
            end
          end
        end

        STORING = %i[_set_value _format_keys _key _blank?].freeze

        PATH = Linker::FastPath.new(:jbuilder_keys) #: Linker::FastPath
        PATH.replaces "Jbuilder", with: Jbuilder
        PATH.assumptions.skips "Jbuilder::Blank", :==
        PATH.assumptions.expects("nothing stands between Jbuilder's two `set!` methods", watching: {"JbuilderTemplate" => %i[set!]}) do
          Linker::Definition.own(::JbuilderTemplate, :set!)&.super_method&.owner == ::Jbuilder
        end

        EXTRACTOR = PATH.guard({"Jbuilder" => STORING}) #: Linker::Guard
        BUILDER = PATH.guard({"Jbuilder" => [*STORING, :set!]}) #: Linker::Guard
        TEMPLATE = PATH.guard({"Jbuilder" => STORING, "JbuilderTemplate" => %i[set!]}) #: Linker::Guard

        # The releases that have `_set` take the same short cuts themselves.
        #: () -> bool
        def self.pays? = Object.const_defined?(:JbuilderTemplate) && !::Jbuilder.private_method_defined?(:_set)

        # A blank is the value of a block that set nothing, and also what a block starts from.
        #: (untyped, untyped, untyped) -> bool
        def self.takes?(attributes, name, value)
          (Hash === attributes || ::Jbuilder::Blank === attributes) && Symbol === name && !(::Jbuilder::Blank === value)
        end
      end
    end
  end
end
