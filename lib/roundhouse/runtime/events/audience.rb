# frozen_string_literal: true

require_relative "../view/render_events"
require_relative "explaining"
require_relative "forecast"
require_relative "listeners"

module Roundhouse
  module Runtime
    module Events
      # All who have subscribed to one event. Those that can be silenced, as by the log level, are asked each time.
      class Audience
        # @rbs @name: String
        # @rbs @constant: Array[untyped]
        # @rbs @silenceable: Array[untyped]
        # @rbs @delegates: Array[untyped]
        # @rbs @forecast: Forecast?
        # @rbs @dormant: Array[untyped]
        # @rbs @sleeper: untyped
        # @rbs @by_presence: Hash[Integer, Listeners]

        # Of the ways in which some may be silent and others not.
        LIMIT = 64
        # Each knows a subscriber of Rails' own that cannot be silenced, and when it does nothing.
        SLEEPERS = [RenderEvents, Explaining].freeze #: Array[untyped]

        attr_reader :notifier #: untyped

        #: (untyped, String) -> void
        def initialize(notifier, name)
          @notifier = notifier
          @name = -name
          @silenceable, @constant = notifier.all_listeners_for(name).partition(&:silenceable)
          @delegates = @silenceable.map(&:delegate)
          @forecast = (Forecast.for(@delegates, @name) if @delegates.any?)
          @sleeper = SLEEPERS.find { |sleeper| @constant.any? { |subscription| sleeper.owns?(subscription.delegate) } }
          @dormant = @constant.select { |subscription| @sleeper&.owns?(subscription.delegate) }
          @by_presence = {}
        end

        #: () -> Listeners
        def present
          presence = (@delegates.empty? ? 0 : @forecast&.heard || ask) * 2
          presence += 1 if @sleeper && !@sleeper.idle?
          @by_presence[presence] || gather(presence)
        end

        private

        #: () -> Integer
        def ask
          heard, index = 0, @delegates.size
          while (index -= 1) >= 0
            heard |= 1 << index unless @delegates[index].silenced?(@name)
          end
          heard
        end

        # In Rails' order: by the kind of subscriber, and within each kind those that cannot be silenced first.
        #: (Integer) -> Listeners
        def gather(presence)
          heard = @silenceable.select.with_index { |_, index| presence[index + 1] == 1 }
          present = (presence.odd? ? @constant : @constant - @dormant) + heard
          kinds = (@constant + @silenceable).map(&:group_class).uniq
          groups = kinds.to_h { |kind| [kind, present.select { |subscription| subscription.group_class == kind }.map(&:delegate).freeze] }
          listeners = Listeners.new(@name, groups.reject { |_, delegates| delegates.empty? }.freeze, any: @constant.any? || heard.any?)
          (@by_presence.size < LIMIT) ? @by_presence[presence] = listeners : listeners
        end
      end
    end
  end
end
