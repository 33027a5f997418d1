# frozen_string_literal: true

require_relative "../requests/env"

module Roundhouse
  module Runtime
    module Sessions
      # Making an empty flash, which is what most pages that ask for `notice` or `alert` find, and handing any flash to the session.
      module Flashes
        FLASH_HASH = "ActionDispatch::Flash::FlashHash"
        REQUEST_METHODS = "ActionDispatch::Flash::RequestMethods"

        module Request
          #: () -> untyped
          def commit_flash
            session = @env["rack.session"] if REQUESTS.covers?(self)
            return _roundhouse_stock_commit_flash unless SESSIONS.covers?(session)

            flash = @env[::ActionDispatch::Flash::KEY]
            return if flash.nil? && !(session.loaded? && session.key?("flash"))
            return _roundhouse_stock_commit_flash unless FLASHES.covers?(flash) && session.loaded? && session.enabled?
            return if flash.empty? && !session.key?("flash")

            kept = flash.to_session_value
            session["flash"] = kept
            @env[::ActionDispatch::Flash::KEY] = flash.dup
            session.delete("flash") unless kept
          end
        end

        module FlashHash
          private

          #: (*untyped) -> void
          def initialize(*contents)
            if contents.empty? && FLASHES.covers?(self)
              @discard = Set.new
              @flashes = {}
              @now = nil
            else
              _roundhouse_stock_initialize(*contents)
            end
          end
        end

        PATH = Linker::FastPath.new(:flashes) #: Linker::FastPath
        PATH.assumptions.loads "ActionDispatch::Flash"
        PATH.replaces REQUEST_METHODS, with: Request
        PATH.replaces FLASH_HASH, with: FlashHash

        REQUESTS = Requests::Env.guard(PATH, {REQUEST_METHODS => %i[flash_hash flash=], "Rack::Request::Helpers" => %i[session]}) #: Linker::Guard
        SESSIONS = PATH.guard({"ActionDispatch::Request::Session" => %i[enabled? loaded? key? [] []=]}) #: Linker::Guard
        FLASHES = PATH.guard({FLASH_HASH => %i[stringify_array empty? to_session_value]}, chains: {present?: [], blank?: []}) #: Linker::Guard
      end
    end
  end
end
