# frozen_string_literal: true

require_relative "log_levels"

module Roundhouse
  module Runtime
    module Events
      # Which of Rails' own subscribers to one event would say that they are not silenced, found from the log's level without asking each.
      class Forecast
        # @rbs @subscribers: Array[untyped]
        # @rbs @speaker: untyped
        # @rbs @structured: bool
        # @rbs @at_debug: Integer
        # @rbs @at_info: Integer
        # @rbs @above_info: Integer

        # Nil if any subscriber has a mind of its own, or if they may have different loggers.
        #: (Array[untyped], String) -> Forecast?
        def self.for(subscribers, event)
          logging = subscribers.reject { |subscriber| LogLevels::STRUCTURED&.covers?(subscriber) }
          thresholds = subscribers.map { |subscriber| LogLevels.threshold(subscriber, event) }
          one_logger = logging.size <= 1 || LogLevels::OF_VIEWS.covers_all?(logging)
          new(subscribers, logging.first, thresholds) if one_logger && thresholds.compact.size == logging.size
        end

        #: (Array[untyped], untyped, Array[Numeric?]) -> void
        def initialize(subscribers, speaker, thresholds)
          @subscribers = subscribers
          @speaker = speaker
          @structured = thresholds.include?(nil)
          @at_debug = hearing(thresholds, ::Logger::DEBUG)
          @at_info = hearing(thresholds, ::Logger::INFO)
          @above_info = hearing(thresholds, ::Logger::WARN)
        end

        # A bit for each subscriber that would hear the event now. Nil where they must be asked.
        #: () -> Integer?
        def heard
          return unless LogLevels::UNEXTENDED.covers_all?(@subscribers)
          return if @structured && !::ActiveSupport.event_reporter.subscribers.empty?

          speaker = @speaker or return 0
          logger = Broadcasts.behind(speaker.__send__(:logger)) or return
          level = logger._roundhouse_level
          return @at_debug if level <= ::Logger::DEBUG

          (level <= ::Logger::INFO) ? @at_info : @above_info
        end

        private

        #: (Array[untyped], Integer) -> Integer
        def hearing(thresholds, level) = thresholds.each_with_index.sum { |highest, index| (highest && level <= highest) ? 1 << index : 0 }
      end
    end
  end
end
