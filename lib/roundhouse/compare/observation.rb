# frozen_string_literal: true

module Roundhouse
  module Compare
    # All that can be seen of one request. It holds only strings and numbers, so it can cross a pipe.
    class Observation
      # @rbs @lines: Hash[Symbol, Array[String]]

      # Causes come before their effects: a different body also changes the ETag header.
      ASPECTS = %i[request exceptions status body sql cache mail jobs broadcasts log events headers].freeze

      attr_reader :request #: String
      attr_reader :status #: Integer?

      #: (String, Integer?, Hash[Symbol, Array[String]]) -> void
      def initialize(request, status, lines)
        @request = request
        @status = status
        @lines = lines.merge(request: [request.b], status: [(status || "no response").to_s])
      end

      #: (Symbol) -> Array[String]
      def [](aspect) = @lines[aspect].to_a

      #: () -> bool
      def crashed? = (status || 500) >= 500
    end
  end
end
