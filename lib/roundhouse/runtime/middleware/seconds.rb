# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Middleware
      # The text of the X-Runtime header. Writing a float costs several times what writing an integer does.
      module Seconds
        #: (String, untyped) -> String
        def self.text(format, elapsed)
          exact = elapsed * 1e6 if format == "%0.6f" && Float === elapsed
          # `format` and `round` settle a tie differently.
          return format % elapsed unless exact && exact > 0.0 && exact < 999_999.0 && (exact % 1.0 - 0.5).abs > 1e-4

          "0.#{(exact.round + 1_000_000).to_s.byteslice(1, 6)}"
        end
      end
    end
  end
end
