# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Controllers
      # Choosing the branch of a `respond_to`, where the block has one for the format that the client wants most.
      # Rails' own `respond_to` runs it, and raises where there is none: the log shows the line that raised.
      module Branches
        module Collector
          #: (untyped) -> untyped
          def negotiate_format(request)
            wanted = request.formats.first if REQUEST.covers?(request)
            (wanted&.symbol && wanted != ::Mime::ALL && @responses.key?(wanted)) ? @format = wanted : _roundhouse_stock_negotiate_format(request)
          end
        end

        PATH = Linker::FastPath.new(:respond_to) #: Linker::FastPath
        PATH.assumptions.loads "ActionController::Base"
        PATH.replaces "ActionController::MimeResponds::Collector", with: Collector

        REQUEST = PATH.guard({"ActionDispatch::Http::MimeNegotiation" => %i[negotiate_mime formats]}) #: Linker::Guard
      end
    end
  end
end
