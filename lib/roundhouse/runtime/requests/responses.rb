# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Requests
      # A response's bookkeeping. One that streams is of another class, and stays Rails' own.
      module Responses
        RESPONSE = "ActionDispatch::Response"

        module Response
          # Rails reads it under the lock, but the answer may be as stale by the time that the lock is released.
          #: () -> bool
          def committed? = PLAIN.covers?(self) ? @committed : _roundhouse_stock_committed?

          # Rails compares a number with a symbol, and YJIT leaves the request's compiled code there.
          #: (untyped) -> void
          def status=(status)
            (Integer === status && PATH.active?) ? @status = status : __send__(:_roundhouse_stock_status=, status)
          end

          #: (untyped) -> void
          def body=(body)
            listed = body.instance_of?(Array) && PLAIN.covers?(self) && LIST.covers?(body)
            listed ? synchronize { @stream = build_buffer(self, body) } : __send__(:_roundhouse_stock_body=, body)
          end

          private

          #: (?untyped, ?untyped, ?untyped) ?{ (untyped) -> void } -> void
          def initialize(status = 200, headers = nil, body = [], &)
            unless 200.equal?(status) && !block_given? && PLAIN.covers?(self) && body.instance_of?(Array) && LIST.covers?(body)
              _roundhouse_stock_initialize(status, headers, body, &)
              return
            end

            super()
            @headers = Responses.headers_from(headers)
            @stream = build_buffer(self, body)
            @status = 200
            @cv = new_cond
            @committed = false
            @sending = false
            @sent = false
            @headers.key?("cache-control") ? prepare_cache_control! : @cache_control = {}
          end

          #: () -> void
          def before_committed
            uncached = PLAIN.covers?(self) && !@committed && @cache_control.empty? &&
              !(@headers.key?("cache-control") || @headers.key?("etag") || @headers.key?("last-modified"))
            return _roundhouse_stock_before_committed unless uncached

            assign_default_content_type_and_charset!
            handle_no_content! unless @status == 200
          end
        end

        # Rails merges the default headers into a new hash, only to copy that.
        module Controller
          #: (untyped) -> untyped
          def make_response!(request)
            klass = ::ActionDispatch::Response
            defaults = klass.default_headers if MAKER.covers?(klass)
            return _roundhouse_stock_make_response!(request) unless defaults.instance_of?(Hash)

            response = klass.new(200, defaults, [])
            response.request = request
            response
          end
        end

        PATH = Linker::FastPath.new(:responses) #: Linker::FastPath
        PATH.replaces RESPONSE, with: Response
        PATH.assumptions.loads "ActionController::Base"
        PATH.replaces "ActionController::DefaultHeaders::ClassMethods", with: Controller
        PATH.assumptions.reads RESPONSE, :NO_CONTENT_CODES
        # A patch in front of it would be handed the app's own hash of default headers.
        PATH.assumptions.skips RESPONSE, :initialize
        PATH.assumptions.skips "#{RESPONSE}.", :rack_status_code
        PATH.assumptions.skips "#{RESPONSE}::Headers", :initialize, :[]=
        PATH.assumptions.skips "Rack::Utils.", :status_code
        PATH.on_change { @defaults = nil }

        PLAIN = PATH.guard({
          RESPONSE => %i[before_committed committed? handle_no_content! get_header has_header? body= status= _cache_control],
          "ActionDispatch::Http::Cache::Response" => %i[merge_and_normalize_cache_control! handle_conditional_get! cache_control_headers
            cache_control_segments prepare_cache_control! etag? last_modified?],
          "Rack::Response::Helpers" => %i[etag]
        }, chains: {munge_body_object: [RESPONSE]}) #: Linker::Guard
        MAKER = PATH.guard({"#{RESPONSE}." => %i[create merge_default_headers]}, chains: {new: %w[Class]}) #: Linker::Guard
        LIST = PATH.guard({}, chains: {to_str: [], to_path: []}) #: Linker::Guard

        # Most responses start with the app's default headers, whose names need be normalised only once.
        #: (untyped) -> untyped
        def self.headers_from(given)
          entries, known = @defaults
          return known.dup if entries && Native.same_entries?(given, entries)

          headers = ::ActionDispatch::Response::Headers.new
          given&.each { |name, value| headers[name] = value }
          defaults = ::ActionDispatch::Response.default_headers
          current = defaults.flatten if defaults.instance_of?(Hash) && defaults.keys.all? { |name| String === name && name.frozen? }
          @defaults = [current, headers.dup] if current && Native.same_entries?(given, current)
          headers
        end
      end
    end
  end
end
