# frozen_string_literal: true

require_relative "../shared/table"

module Roundhouse
  module Runtime
    # `set_fields` calls each writer by a name that it builds anew, and that Ruby must then look up as a string.
    module SequelFields
      MODEL = "Sequel::Model::InstanceMethods"
      WRITERS = Table.new #: Table

      module Setting
        #: (untyped, untyped, ?untyped) -> untyped
        def set_fields(hash, fields, opts = nil)
          usual = opts.nil? && fields.instance_of?(Array) && RECORD.covers?(self) && model.default_set_fields_options[:missing].nil?
          return _roundhouse_stock_set_fields(hash, fields, opts) unless usual

          fields.each { |field| __send__(SequelFields.writer(field), hash[field]) }
          self
        end
      end

      PATH = Linker::FastPath.new(:sequel_fields) #: Linker::FastPath
      PATH.replaces MODEL, with: Setting
      RECORD = PATH.guard({MODEL => %i[set_column_value]}) #: Linker::Guard

      #: (untyped) -> (String | Symbol)
      def self.writer(field)
        named = Symbol === field || (field.instance_of?(String) && field.ascii_only?)
        named ? WRITERS.fetch(field) { :"#{field}=" } : "#{field}="
      end
    end
  end
end
