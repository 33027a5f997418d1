# frozen_string_literal: true

require_relative "field_names"

module Roundhouse
  module Runtime
    module Parameters
      # Where a field goes in Rack's own parse of a form, which `_method` needs. Before 8.0, Rails uses no other.
      module RackFieldNames
        RACK2 = RailsVersion.rack2? #: bool

        module Parser
          # Rack 2 passes on how many more levels there may be. Rack 3 ignores that.
          #: (untyped, untyped, untyped, ?Integer?) -> untyped
          def normalize_params(params, name, value, depth = nil)
            plain = ::Rack::QueryParser::Params
            keys = FieldNames.keys_in(name) if PARSER.covers?(self) && plain.equal?(@params_class) && Native.class_of(params).equal?(plain)
            room = RACK2 ? depth : param_depth_limit
            return params if keys && room && keys.size <= room && RackFieldNames.store(self, params, keys, value)

            _roundhouse_stock_normalize_params(params, name, value, depth)
          end

          #: (untyped) -> untyped
          def _roundhouse_nest(pairs)
            plain = ::Rack::QueryParser::Params
            Native.nest_fields(pairs, Hash, plain, param_depth_limit) if plain.equal?(@params_class)
          end
        end

        module Request
          private

          #: (untyped, ?untyped) -> untyped
          def expand_param_pairs(pairs, parser = query_parser)
            nested = parser._roundhouse_nest(pairs) if PARSER.covers?(parser)
            PATH.verified(nested) { _roundhouse_stock_expand_param_pairs(pairs, parser) } || _roundhouse_stock_expand_param_pairs(pairs, parser)
          end
        end

        PATH = Linker::FastPath.new(:rack_field_names) #: Linker::FastPath
        PATH.replaces "Rack::QueryParser", with: Parser
        PATH.assumptions.skips "Rack::QueryParser::Params", :[], :[]=
        if RailsVersion.rack_form_pairs?
          PATH.replaces "Rack::Request::Helpers", with: Request
          PATH.assumptions.skips "Rack::QueryParser::Params", :initialize, :to_params_hash
        end

        PARSER = PATH.guard({"Rack::QueryParser" => %i[normalize_params make_params params_hash_type?] + (RACK2 ? [] : %i[_normalize_params])}) #: Linker::Guard

        # False, with nothing changed, if an earlier field has put something other than a hash on the way.
        #: (untyped, untyped, Array[String], untyped) -> bool
        def self.store(parser, params, keys, value)
          level = 0
          while level < keys.size - 1
            key = keys[level]
            params = params[key] || (params[key] = parser.make_params)
            return false unless params.instance_of?(::Rack::QueryParser::Params)

            level += 1
          end
          params[keys[level]] = value
          true
        end
      end
    end
  end
end
