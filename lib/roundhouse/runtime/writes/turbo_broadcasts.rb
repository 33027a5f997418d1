# frozen_string_literal: true

require_relative "../shared/strings"

module Roundhouse
  module Runtime
    module Writes
      # The broadcasts that `broadcasts_to` makes after a create and an update, from the record straight to its job.
      # Turbo passes their keywords through four methods, and copies them at each.
      module TurboBroadcasts
        BROADCASTABLE = "Turbo::Broadcastable"

        module Broadcastable
          #: (*untyped, **untyped) -> untyped
          def broadcast_replace_later_to(*streamables, **rendering)
            return _roundhouse_stock_broadcast_replace_later_to(*streamables, **rendering) unless rendering.empty? && TurboBroadcasts.usual?(self)

            TurboBroadcasts.enqueue(self, streamables, :replace, self, {}) unless suppressed_turbo_broadcasts?
          end

          #: (*untyped, action: untyped, ?target: untyped, ?attributes: untyped, **untyped) -> untyped
          def broadcast_action_later_to(*streamables, action:, target: broadcast_target_default, attributes: {}, **rendering)
            return _roundhouse_stock_broadcast_action_later_to(*streamables, action:, target:, attributes:, **rendering) unless rendering.empty? && TurboBroadcasts.usual?(self)

            TurboBroadcasts.enqueue(self, streamables, action, target, attributes) unless suppressed_turbo_broadcasts?
          end
        end

        PATH = Linker::FastPath.new(:turbo_broadcasts) #: Linker::FastPath
        PATH.replaces BROADCASTABLE, with: Broadcastable
        PATH.assumptions.tap do |assume|
          assume.skips "String", :to_gid_param, :to_param, :to_key, :to_ary, :try
          assume.skips "NilClass", :to_key
          assume.skips "Hash", :reverse_merge
          assume.skips "Array", :compact_blank!
        end

        RECORD = PATH.guard({BROADCASTABLE => %i[extract_options_and_add_target broadcast_rendering_with_defaults]}) #: Linker::Guard
        CHANNEL = PATH.guard({
          "Turbo::Streams::Broadcasts" => %i[broadcast_replace_later_to broadcast_action_later_to],
          "Turbo::Streams::ActionHelper" => %i[convert_to_turbo_stream_dom_id],
          "Turbo::Streams::StreamName" => %i[stream_name_from]
        }) #: Linker::Guard

        #: (untyped) -> bool
        def self.usual?(record) = RECORD.covers?(record) && CHANNEL.covers?(::Turbo::StreamsChannel)

        #: (untyped, Array[untyped], untyped, untyped, untyped) -> untyped
        def self.enqueue(record, streamables, action, target, attributes)
          channel = ::Turbo::StreamsChannel
          locals = {record.model_name.element.to_sym => record}
          partial = record.to_partial_path
          named = streamables.size == 1 && Strings.ascii?(streamables[0]) && !streamables[0].blank?
          streamables = streamables.flatten.reject(&:blank?) unless named
          return if streamables.empty?

          target = channel.__send__(:convert_to_turbo_stream_dom_id, target) unless Native.class_of(target).equal?(String)
          stream = named ? streamables.join(":") : channel.__send__(:stream_name_from, streamables)
          ::Turbo::Streams::ActionBroadcastJob.perform_later(stream, action:, target:, targets: nil, attributes:, locals:, partial:)
        end
      end
    end
  end
end
