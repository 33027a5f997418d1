# frozen_string_literal: true

require "minitest"
require_relative "compare/in_process"

module Roundhouse
  # `require "roundhouse/minitest"` adds these to every test.
  # @rbs module-self: _Asserting
  module Assertions
    # Returns the last response, for further assertions.
    #
    #   assert_identical_when_lowered get: "/articles"
    #: (?untyped, ?events: bool, **untyped) -> Compare::Response
    def assert_identical_when_lowered(requests = nil, events: false, **request)
      raise ArgumentError, "unknown option #{request.keys.first.inspect}; put it inside a request" if requests && request.any?

      comparison = Compare::InProcess.new(requests || request, events:).run
      assert comparison.failure.nil?, comparison.failure
      comparison.response
    end
  end
end

Minitest::Test.include Roundhouse::Assertions
