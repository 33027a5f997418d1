# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Requests
      # A response's bookkeeping. One that streams is of another class, and stays Rails' own.
      module Responses
        RESPONSE = "ActionDispatch::Response"
        # With any of these, committing has headers to normalise.
        CACHING = %w[cache-control etag last-modified].freeze #: Array[String]

        module Response
          # Only a stream's thread could hold the lock that Rails takes.
          #: () -> bool
          def committed? = PLAIN.covers?(self) ? @committed : _roundhouse_stock_committed?

          private

          #: () -> void
          def before_committed
            settled = PLAIN.covers?(self) && @status == 200 && @cache_control.empty? && CACHING.none? { |name| @headers.key?(name) } && media_type
            _roundhouse_stock_before_committed unless settled
          end
        end

        PATH = Linker::FastPath.new(:responses) #: Linker::FastPath
        PATH.replaces RESPONSE, with: Response
        PATH.assumptions.reads RESPONSE, :NO_CONTENT_CODES

        PLAIN = PATH.guard({
          RESPONSE => %i[before_committed assign_default_content_type_and_charset! handle_no_content! get_header has_header?],
          "ActionDispatch::Http::Cache::Response" => %i[merge_and_normalize_cache_control! handle_conditional_get! cache_control_headers
            cache_control_segments etag? last_modified?],
          "Rack::Response::Helpers" => %i[etag]
        }) #: Linker::Guard
      end
    end
  end
end
