# frozen_string_literal: true

require_relative "../shared/table"

module Roundhouse
  module Runtime
    module Requests
      # The Rack key behind `request.headers["Turbo-Frame"]`.
      module HeaderNames
        HEADERS = "ActionDispatch::Http::Headers"
        KEYS = Table.new #: Table

        module Headers
          #: (untyped) -> untyped
          def [](name)
            key = KEYS[name] if (String === name || Symbol === name) && PLAIN.covers?(self)
            @req.get_header(key || env_name(name))
          end

          private

          #: (untyped) -> untyped
          def env_name(name)
            plain = Symbol === name || (Native.class_of(name).equal?(String) && name.encoding == Encoding::UTF_8)
            return _roundhouse_stock_env_name(name) unless plain && PATH.active?

            # Interned, since Rails returns the caller's own string where it is a Rack key already.
            PATH.verified(KEYS.fetch(name) { -_roundhouse_stock_env_name(name) }) { _roundhouse_stock_env_name(name) }
          end
        end

        PATH = Linker::FastPath.new(:header_names) #: Linker::FastPath
        PATH.replaces HEADERS, with: Headers
        PATH.assumptions.reads HEADERS, :HTTP_HEADER, :CGI_VARIABLES
        PATH.on_change { KEYS.clear }

        PLAIN = PATH.guard({HEADERS => %i[env_name]}) #: Linker::Guard
      end
    end
  end
end
