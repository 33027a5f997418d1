# frozen_string_literal: true

module Roundhouse
  module Report
    # An audit for a program.
    class Json
      # @rbs @audit: Audit::Result
      # @rbs @all: bool

      #: (Audit::Result, all: bool) -> void
      def initialize(audit, all:)
        @audit = audit
        @all = all
      end

      #: () -> String
      def to_s
        tally = @audit.tally
        JSON.pretty_generate({
          failed: @audit.failed?, tree: {state: @audit.state, message: @audit.advice}, lowered_percent: tally.share, passes: tally.passes,
          unlinkable: tally.unlinkable, shortfalls: @audit.shortfalls, errors: tally.errors, mistakes: @audit.mistakes, ignored: @audit.ignored,
          questions: @audit.questions, unstable_classes: @audit.unstable_classes,
          sites: @all ? tally.sites : tally.sites.select { |site| site["reason"] }
        })
      end
    end
  end
end
