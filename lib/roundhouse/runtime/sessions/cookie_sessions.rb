# frozen_string_literal: true

require_relative "../requests/env"

module Roundhouse
  module Runtime
    module Sessions
      # The steps between a session and its cookie, under the cookie store. Reading and writing the cookie stay the jar's.
      module CookieSessions
        SESSION = "ActionDispatch::Request::Session"
        STORE = "ActionDispatch::Session::CookieStore"
        PERSISTED = "Rack::Session::Abstract::Persisted"
        SESSION_OBJECT = "ActionDispatch::Session::SessionObject"

        module Session
          # Rails asks again at each read, until the answer is yes.
          #: () -> untyped
          def exists?
            return _roundhouse_stock_exists? unless @exists.nil? && SESSIONS.covers?(self) && _roundhouse_unread_settings

            @exists = @by.__send__(:stale_session_check!) { @by.__send__(:unpacked_cookie_data, @req)["session_id"] } && true
          end

          # The hash behind `options`, if this is still the request's session.
          #: () -> Hash[Symbol, untyped]?
          def _roundhouse_settings
            env = @req.env if REQUESTS.covers?(@req)
            options = env["rack.session.options"] if env && equal?(env["rack.session"])
            options._roundhouse_settings_for(@by) if OPTIONS.covers?(options)
          end

          private

          # Finds that the session exists and loads it, from one look at the cookie.
          #: () -> void
          def load_for_read!
            return _roundhouse_stock_load_for_read! unless LOADING.covers?(self)
            return if @loaded

            settings = _roundhouse_unread_settings if @exists.nil? && !@id_was_initialized && LOADERS.covers?(@by)
            return _roundhouse_stock_load_for_read! unless settings

            data = @by.__send__(:unpacked_cookie_data, @req)
            id = data["session_id"]
            @exists = id && true
            return unless id

            @id_was = settings[:id] = ::Rack::Session::SessionId.new(id)
            @delegate.replace(data.stringify_keys)
            @id_was_initialized = @loaded = true
          end

          #: () -> Hash[Symbol, untyped]?
          def _roundhouse_unread_settings
            settings = _roundhouse_settings if @enabled && STORES.covers?(@by)
            settings unless settings&.key?(:id)
          end
        end

        module Options
          #: (untyped) -> Hash[Symbol, untyped]?
          def _roundhouse_settings_for(store) = (@delegate if @by.equal?(store) && @delegate.instance_of?(Hash))
        end

        module Store
          #: (untyped, untyped) -> untyped
          def commit_session(request, response)
            return _roundhouse_stock_commit_session(request, response) unless STORES.covers?(self)

            request.commit_csrf_token
            session = request.get_header("rack.session")
            settings = session._roundhouse_settings if SESSIONS.covers?(session)
            return super unless settings && CookieSessions.ordinary?(settings)
            return (super if settings[:expire_after]) unless session.loaded?

            id = settings[:id]
            return super if !IDS.covers?(id) || (settings[:secure] && !request.ssl?)

            cookie = {value: session.to_hash} #: Hash[Symbol, untyped]
            cookie[:value]["session_id"] = id.public_id
            cookie[:expires] = Time.now + settings[:expire_after] if settings[:expire_after]
            cookie[:same_site] = @same_site.respond_to?(:call) ? @same_site.call(request, response) : @same_site
            set_cookie(request, response, cookie.merge!(settings))
          end
        end

        PATH = Linker::FastPath.new(:cookie_sessions) #: Linker::FastPath
        PATH.assumptions.loads STORE
        PATH.replaces SESSION, with: Session
        PATH.replaces "#{SESSION}::Options", with: Options
        PATH.replaces SESSION_OBJECT, with: Store
        PATH.assumptions.tap do |assume|
          assume.skips "#{SESSION}::Options.", :find
          assume.skips "#{STORE}::SessionId", :initialize, :cookie_value
          assume.skips "Rack::Session::SessionId", :initialize, :empty?
        end

        REQUESTS = Requests::Env.guard(PATH, {}) #: Linker::Guard
        SESSIONS = PATH.guard({SESSION => %i[id options enabled? to_hash]}) #: Linker::Guard
        LOADING = PATH.guard({SESSION => %i[id options enabled? loaded? exists? load!]}) #: Linker::Guard
        LOADERS = PATH.guard({
          STORE => %i[load_session unpacked_cookie_data persistent_session_id!], "ActionDispatch::Session::StaleSessionCheck" => %i[stale_session_check!]
        }) #: Linker::Guard
        OPTIONS = PATH.guard({"#{SESSION}::Options" => %i[id [] []= values_at to_hash]}) #: Linker::Guard
        IDS = PATH.guard({"Rack::Session::SessionId" => %i[public_id]}) #: Linker::Guard
        STORES = PATH.guard({
          STORE => %i[extract_session_id write_session],
          SESSION_OBJECT => %i[loaded_session?],
          PERSISTED => %i[session_exists? current_session_id commit_session? forced_session_update? force_options? security_matches?],
          "#{PERSISTED}Secure" => %i[cookie_value]
        }, chains: {commit_session: [SESSION_OBJECT, PERSISTED]}) #: Linker::Guard

        #: (Hash[Symbol, untyped]) -> bool
        def self.ordinary?(settings) = !(settings[:drop] || settings[:renew] || settings[:skip] || settings[:defer] || settings[:max_age])
      end
    end
  end
end
