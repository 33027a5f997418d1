# frozen_string_literal: true

require_relative "../requests/env"

module Roundhouse
  module Runtime
    module Sessions
      # An empty flash, which is what most pages that ask for `notice` or `alert` find.
      module Flashes
        FLASH_HASH = "ActionDispatch::Flash::FlashHash"
        REQUEST_METHODS = "ActionDispatch::Flash::RequestMethods"

        module Request
          #: () -> untyped
          def commit_flash
            session = @env["rack.session"] if REQUESTS.covers?(self)
            return _roundhouse_stock_commit_flash unless SESSIONS.covers?(session)

            flash = @env[::ActionDispatch::Flash::KEY]
            settled = session.loaded? ? (flash.nil? || (FLASHES.covers?(flash) && flash.empty?)) && !session.key?("flash") : flash.nil?
            _roundhouse_stock_commit_flash unless settled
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

        REQUESTS = Requests::Env.guard(PATH, {REQUEST_METHODS => %i[flash_hash], "Rack::Request::Helpers" => %i[session]}) #: Linker::Guard
        SESSIONS = PATH.guard({"ActionDispatch::Request::Session" => %i[enabled? loaded? key?]}) #: Linker::Guard
        FLASHES = PATH.guard({FLASH_HASH => %i[stringify_array empty?]}, chains: {present?: [], blank?: []}) #: Linker::Guard
      end
    end
  end
end
