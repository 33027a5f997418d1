# frozen_string_literal: true

require "rspec/core"
require "rspec/expectations"
require_relative "compare/in_process"

module Roundhouse
  # `require "roundhouse/rspec"` adds these to every example group.
  module Matchers
    # See `respond_identically_when_lowered`.
    class RespondIdentically
      # @rbs @events: bool
      # @rbs @expected: Hash[Symbol, untyped]

      attr_reader :failure_message #: String?

      #: (events: bool) -> void
      def initialize(events:)
        @events = events
        @expected = {}
      end

      # Two lanes agree on a mistyped path too, so say what the last response should be.
      #: (untyped) -> self
      def with_status(status)
        @expected[:status] = status.is_a?(Symbol) ? ::Rack::Utils.status_code(status) : status
        self
      end

      # Takes the whole body, a Regexp or a matcher.
      #: (untyped) -> self
      def with_body(body)
        @expected[:body] = body
        self
      end

      #: (untyped) -> bool
      def matches?(requests)
        comparison = Compare::InProcess.new(requests, events: @events).run
        @failure_message = comparison.failure || unmet_expectation(comparison.response)
        failure_message.nil?
      end

      # An unlinked app or an unstable page shows no difference, any more than it shows sameness.
      #: (untyped) -> bool
      def does_not_match?(requests)
        comparison = Compare::InProcess.new(requests, events: @events).run
        @failure_message = comparison.failure || "Expected a difference, but both lanes responded identically."
        comparison.different?
      end

      #: () -> String?
      def failure_message_when_negated = failure_message

      #: () -> String
      def description = "respond identically when lowered"

      private

      #: (Compare::Response) -> String?
      def unmet_expectation(response)
        part, expected = @expected.find { |name, pattern| !(pattern === response.public_send(name)) }
        return unless part

        wanted = expected.respond_to?(:description) ? expected.description : expected.inspect
        error = response.error
        found = error ? "both raised #{error.class}: #{error.message}" : "it is #{response.public_send(part).inspect}"
        "The lanes agree, but the #{part} should match #{wanted}, and #{found}"
      end
    end

    #   expect(get: "/articles").to respond_identically_when_lowered.with_status(200)
    #: (?events: bool) -> RespondIdentically
    def respond_identically_when_lowered(events: false)
      RespondIdentically.new(events:)
    end
  end
end

RSpec.configure { |config| config.include Roundhouse::Matchers }
