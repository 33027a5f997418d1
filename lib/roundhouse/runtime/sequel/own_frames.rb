# frozen_string_literal: true

module Roundhouse
  module Runtime
    # Sequel's caller_logging extension logs the first frame outside Sequel, which would be a fast path's.
    module OwnFrames
      #: (Linker::FastPath) -> void
      def self.unseen_by_sequel(path)
        path.assumptions.expects("Sequel runs without its caller_logging extension", watching: {"Sequel" => %i[CallerLogging]}) do
          !::Sequel.const_defined?(:CallerLogging, false)
        end
      end
    end
  end
end
