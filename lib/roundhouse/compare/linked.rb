# frozen_string_literal: true

require_relative "../error"

module Roundhouse
  module Compare
    # Guards against the comparison that always passes: stock Rails with stock Rails.
    module Linked
      #: () -> String?
      def self.problem
        return %(the app does not load roundhouse. Add gem "roundhouse" to its Gemfile.) unless Roundhouse.respond_to?(:status)

        status = Roundhouse.status
        "nothing is linked, so both lanes would run stock Rails.\n#{status}" if !status.linked? || status.linked.empty?
      end

      # Says what is linked and what is not. Raises if nothing is.
      #: () -> String
      def self.confirm
        reason = problem
        raise Error, reason if reason

        Roundhouse.status.to_s
      end
    end
  end
end
