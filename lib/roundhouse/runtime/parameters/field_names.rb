# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "../shared/table"

module Roundhouse
  module Runtime
    module Parameters
      # Where a field of a form or a query string goes. A whole form is nested natively. Elsewhere, a name such as `order[lines][0][sku]` is taken apart once.
      module FieldNames
        # Words and small indexes, so that no id or token that stands in a name is kept.
        PLAIN = /\A[a-z_]+\d?(?:\[(?:[a-z_]+\d?|\d{1,2})(?:\(\d[if]\))?\])*\z/ #: Regexp

        module Builder
          #: (untyped, ?encoding_template: untyped) -> untyped
          def from_pairs(pairs, encoding_template: nil)
            indifferent = ::ActiveSupport::HashWithIndifferentAccess
            nested = Native.nest_fields(pairs, indifferent, indifferent, param_depth_limit) if !encoding_template && BUILDER.covers?(self)
            PATH.verified(nested) { _roundhouse_stock_from_pairs(pairs) } || _roundhouse_stock_from_pairs(pairs, encoding_template:)
          end

          private

          #: (untyped, untyped, untyped, Integer, ?untyped) -> untyped
          def store_nested_param(params, name, value, depth, encoding_template = nil)
            usual = depth == 0 && !encoding_template && String === value && value.valid_encoding? && BUILDER.covers?(self)
            keys = FieldNames.keys_in(name) if usual
            return params if keys && keys.size <= param_depth_limit && FieldNames.store(params, keys, value)

            _roundhouse_stock_store_nested_param(params, name, value, depth, encoding_template)
          end
        end

        PATH = Linker::FastPath.new(:field_names) #: Linker::FastPath
        PATH.replaces "ActionDispatch::ParamBuilder", with: Builder
        PATH.assumptions.skips "ActiveSupport::HashWithIndifferentAccess", :initialize, :[]=, :convert_key, :convert_value, :nested_under_indifferent_access

        BUILDER = PATH.guard({"ActionDispatch::ParamBuilder" => %i[store_nested_param make_params params_hash_type?]}) #: Linker::Guard
        KEYS = Table.new

        # The keys have the name's encoding, which the table does not tell apart.
        #: (untyped) -> Array[String]?
        def self.keys_in(name)
          return unless Strings.ascii?(name) && name.encoding == Encoding::UTF_8

          KEYS.fetch(name) { name.split(/[\[\]]+/).map!(&:-@).freeze if PLAIN.match?(name) }
        end

        # False, with nothing changed, if an earlier field has put something other than a hash on the way.
        #: (untyped, Array[String], String) -> bool
        def self.store(params, keys, value)
          last = keys.size - 1
          level = 0
          while params.instance_of?(::ActiveSupport::HashWithIndifferentAccess)
            key = keys[level]
            if level == last
              params.regular_writer(key, value)
              return true
            end
            params = params[key] || params.regular_writer(key, params.class.allocate)
            level += 1
          end
          false
        end
      end
    end
  end
end
