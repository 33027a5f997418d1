# frozen_string_literal: true

require_relative "masks"
require_relative "observation"
require_relative "own_frames"
require_relative "recorders/events"
require_relative "recorders/exceptions"
require_relative "recorders/log"
require_relative "recorders/sequel_sql"
require_relative "recorders/sql"
require_relative "streams"

module Roundhouse
  module Compare
    # Turns each request that a Browser makes into an Observation.
    class Observer
      # @rbs @journal: Journal
      # @rbs @pins: Pins
      # @rbs @exceptions: Recorders::Exceptions
      # @rbs @recorders: Array[untyped]

      attr_reader :observations #: Array[Observation]

      #: (Journal, Pins, events: bool) -> void
      def initialize(journal, pins, events:)
        frames = OwnFrames.new
        @journal = journal
        @pins = pins
        @exceptions = Recorders::Exceptions.new(journal, frames)
        @recorders = [@exceptions, (FrontEnd.rails? ? Recorders::Sql : Recorders::SequelSql).new(journal), Recorders::Log.new(journal, frames)]
        @recorders << Recorders::Events.new(journal) if events && FrontEnd.rails?
        @observations = []
      end

      #: (Patches) -> void
      def install(patches)
        @pins.pin_mail(patches)
        Streams.install(patches) if FrontEnd.rails?
        @recorders.each { |recorder| recorder.install(patches) }
      end

      #: (String) { () -> Response } -> Response
      def observe(request)
        response = nil #: untyped
        lines = @journal.collect do
          response = @pins.step { yield }
          @exceptions.record(response.error, "raised to the server: ") if response.error
        end
        lines.update(headers: header_lines(response), body: response.body.b.lines)
        observations << Observation.new(request, response.status, lines)
        response
      end

      private

      #: (Response) -> Array[String]
      def header_lines(response)
        response.headers.flat_map do |name, values|
          [*values].map { |value| "#{name}: ".b + Masks.header(name, value.to_s.b) }
        end
      end
    end
  end
end
