# frozen_string_literal: true

require "securerandom"

module Roundhouse
  module Runtime
    module Middleware
      # The text of a new request id. Its bytes are drawn as `SecureRandom.uuid` draws them.
      module RequestIds
        # Releases of Ruby differ in its encoding.
        SAMPLE = Random.new(1).uuid.freeze #: String

        module Middleware
          private

          #: () -> String
          def internal_request_id = (Native.uuid(::SecureRandom.random_bytes(16), SAMPLE) if PATH.active?) || _roundhouse_stock_internal_request_id
        end

        PATH = Linker::FastPath.new(:request_ids) #: Linker::FastPath
        PATH.replaces "ActionDispatch::RequestId", with: Middleware
        PATH.assumptions.expects("SecureRandom.uuid is Ruby's own", watching: {"SecureRandom." => %i[uuid]}) do
          file, = ::SecureRandom.method(:uuid).source_location
          file&.end_with?("/random/formatter.rb") && Native.uuid(Random.new(1).bytes(16), SAMPLE) == SAMPLE
        end
      end
    end
  end
end
