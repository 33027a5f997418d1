# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "../shared/table"

module Roundhouse
  module Runtime
    module Requests
      # The types that an Accept header lists, in order. Turbo and API clients send the same few headers again and again.
      module AcceptHeaders
        TYPE = "Mime::Type."

        module Type
          #: (untyped) -> Array[untyped]
          def parse(header)
            return _roundhouse_stock_parse(header) unless PATH.active? && Strings.ascii?(header)

            # Taken first: if a type is registered meanwhile, the list goes into a discarded table.
            lists = AcceptHeaders.lists
            known = lists[header]
            return PATH.verified(known.map { |type| type || lookup("*/*".encode(header.encoding)) }) { _roundhouse_stock_parse(header) } if known

            # A type that is not registered holds text from the request. Each request has its own `*/*`, which is kept as nil.
            types = _roundhouse_stock_parse(header)
            lists.store(header, types.map { |type| type if type.symbol }) if types.all? { |type| type.symbol || type.to_s == "*/*" }
            types
          end

          #: (*untyped) -> untyped
          def register(...)
            _roundhouse_stock_register(...)
          ensure
            AcceptHeaders.forget
          end

          #: (untyped) -> untyped
          def unregister(symbol)
            _roundhouse_stock_unregister(symbol)
          ensure
            AcceptHeaders.forget
          end
        end

        PATH = Linker::FastPath.new(:accept_headers) #: Linker::FastPath
        PATH.assumptions.loads "ActionDispatch::Request"
        PATH.replaces TYPE, with: Type
        PATH.on_change { forget }
        PATH.assumptions.tap do |assume|
          assume.skips TYPE, :lookup, :parse_trailing_star, :parse_data_with_trailing_star
          assume.skips "Mime::Type", :initialize
          assume.skips "Mime::Type::AcceptItem", :initialize, :<=>
          assume.skips "Mime::Type::AcceptList.", :sort!, :find_item_by_name
        end

        #: () -> Table
        def self.lists = @lists

        #: () -> void
        def self.forget
          @lists = Table.new
        end
      end
    end
  end
end
