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
          # Rails reads it under the lock, but the answer may be as stale by the time that the lock is released.
          #: () -> bool
          def committed? = PLAIN.covers?(self) ? @committed : _roundhouse_stock_committed?

          private

          #: (?untyped, ?untyped, ?untyped) ?{ (untyped) -> void } -> void
          def initialize(status = 200, headers = nil, body = [], &)
            unless 200.equal?(status) && !block_given? && PLAIN.covers?(self) && body.instance_of?(Array) && LIST.covers?(body)
              _roundhouse_stock_initialize(status, headers, body, &)
              return
            end

            super()
            @headers = ::ActionDispatch::Response::Headers.new
            headers&.each { |name, value| @headers[name] = value }
            @stream = build_buffer(self, body)
            self.status = status
            @cv = new_cond
            @committed = false
            @sending = false
            @sent = false
            @headers.key?("cache-control") ? prepare_cache_control! : @cache_control = {}
          end

          #: () -> void
          def before_committed
            uncached = PLAIN.covers?(self) && !@committed && @cache_control.empty? && CACHING.none? { |name| @headers.key?(name) }
            return _roundhouse_stock_before_committed unless uncached

            assign_default_content_type_and_charset!
            handle_no_content! unless @status == 200
          end
        end

        PATH = Linker::FastPath.new(:responses) #: Linker::FastPath
        PATH.replaces RESPONSE, with: Response
        PATH.assumptions.reads RESPONSE, :NO_CONTENT_CODES

        PLAIN = PATH.guard({
          RESPONSE => %i[before_committed committed? handle_no_content! get_header has_header? body= _cache_control],
          "ActionDispatch::Http::Cache::Response" => %i[merge_and_normalize_cache_control! handle_conditional_get! cache_control_headers
            cache_control_segments prepare_cache_control! etag? last_modified?],
          "Rack::Response::Helpers" => %i[etag]
        }, chains: {munge_body_object: [RESPONSE]}) #: Linker::Guard
        LIST = PATH.guard({}, chains: {to_str: [], to_path: []}) #: Linker::Guard
      end
    end
  end
end
