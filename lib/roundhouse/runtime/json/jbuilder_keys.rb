# frozen_string_literal: true

module Roundhouse
  module Runtime
    # Jbuilder's keys and `extract!`, folded or not, without the calls that pass each key's arguments on and ask again what they are.
    #
    # They fill the same hash as ever. No text can be written yet, since Jbuilder encodes a value as it is when the template ends.
    module JbuilderKeys
      module Store
        #: (String | Symbol, untyped) -> untyped
        def _roundhouse_set(name, value)
          # A blank is the value of a block that set nothing, and also what a block starts from.
          blank = ::Jbuilder::Blank === @attributes
          return _set_value(name, _format_keys(value)) if @deep_format_keys || ::Jbuilder::Blank === value || !(blank || ::Hash === @attributes)
          return if @ignore_nil && value.nil?

          @attributes = {} if blank
          return @attributes[@key_formatter.format(name)] = value if @key_formatter

          @attributes[(::Symbol === name) ? name.name : name.to_s] = value
        end
      end

      module Keys
        #: (*untyped) ?{ (*untyped) -> untyped } -> untyped
        def method_missing(*arguments, &block) # standard:disable Style/MissingRespondToMissing
          name, value = arguments
          simple = arguments.size == 2 && !block && ::Symbol === name && !(::Jbuilder === value) && (TEMPLATE.covers?(self) || BUILDER.covers?(self))
          simple ? _roundhouse_set(name, value) : _roundhouse_stock_method_missing(*arguments, &block)
        end
      end

      module Extraction
        private

        #: (untyped, Array[untyped]) -> untyped
        def _extract_method_values(object, names)
          return _roundhouse_stock__extract_method_values(object, names) unless EXTRACTOR.covers?(self)

          names.each { |name| _roundhouse_set(name, object.public_send(name)) }
        end
      end

      # In 2.15, a template's `method_missing` is its own `set!`, and the work is done by private methods.
      newer = Object.const_defined?(:JbuilderTemplate) && ::Jbuilder.private_method_defined?(:_set)
      storing = %i[_set_value _format_keys _key _blank?]
      setting = newer ? {"Jbuilder" => [*storing, :_set], "JbuilderTemplate" => %i[set! _partial_options?]} : {"Jbuilder" => storing, "JbuilderTemplate" => %i[set!]}
      catcher = newer ? "JbuilderTemplate" : "Jbuilder"

      PATH = Linker::FastPath.new(:jbuilder_keys) #: Linker::FastPath
      PATH.replaces "Jbuilder", with: Store
      PATH.replaces catcher, with: Keys
      PATH.replaces "Jbuilder", with: Extraction
      PATH.assumptions.skips "Jbuilder::Blank", :==
      PATH.assumptions.expects("nothing stands between Jbuilder's two `set!` methods", watching: {"JbuilderTemplate" => %i[set!]}) do
        Linker::Definition.own(::JbuilderTemplate, :set!)&.super_method&.owner == ::Jbuilder
      end

      EXTRACTOR = PATH.guard({"Jbuilder" => storing}) #: Linker::Guard
      BUILDER = PATH.guard({"Jbuilder" => [*storing, :set!]}) #: Linker::Guard
      TEMPLATE = PATH.guard(setting) #: Linker::Guard

      # A fold also skips the method that was called.
      KEY_SITE = PATH.guard(setting.merge(catcher => [*setting[catcher], :method_missing])) #: Linker::Guard
      EXTRACT_SITE = PATH.guard({"Jbuilder" => [*storing, :extract!, :call, :_extract_method_values, *(newer ? %i[_extract] : [])]}) #: Linker::Guard
      READABLE = PATH.guard({"Kernel" => %i[public_send]}) #: Linker::Guard

      # A site stands for its result only if that is truthy, so nil and false are left to the call as written.
      #: (untyped, untyped) -> boolish
      def self.sets?(json, value) = value && !(::Jbuilder === value) && KEY_SITE.covers?(json)

      #: (untyped, untyped) -> bool
      def self.extracts?(json, object) = EXTRACT_SITE.covers?(json) && !(::Hash === object) && READABLE.covers?(object)
    end
  end
end
