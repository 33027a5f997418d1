# frozen_string_literal: true

require_relative "../view/tags"

module Roundhouse
  module Runtime
    # `turbo_frame_tag` and `turbo_stream_from`, without the trip through the tag builder's `method_missing`.
    # Both end in the builder's own `tag_string`, so their markup is verified with every other element's.
    module TurboTags
      module FramesHelper
        #: (*untyped, ?src: untyped, ?target: untyped, **untyped) ?{ (untyped) -> untyped } -> String
        def turbo_frame_tag(*ids, src: nil, target: nil, **attributes, &)
          # Turbo's releases disagree on the id of a class.
          if Class === ids.first || !TurboTags.covers?(self, attributes)
            return _roundhouse_stock_turbo_frame_tag(*ids, src:, target:, **attributes, &)
          end

          attributes[:id] = ids.first.respond_to?(:to_key) ? ::ActionView::RecordIdentifier.dom_id(*ids) : ids.join("_")
          attributes[:src] = src.present? ? url_for(src) : src
          attributes[:target] = target
          attributes.compact!
          tag_builder.__send__(:tag_string, "turbo-frame", nil, attributes, &)
        end
      end

      module StreamsHelper
        #: (*untyped, **untyped) -> String
        def turbo_stream_from(*streamables, **attributes)
          return _roundhouse_stock_turbo_stream_from(*streamables, **attributes) unless TurboTags.covers?(self, attributes)
          raise ArgumentError, "streamables can't be blank" unless streamables.any?(&:present?)

          attributes[:channel] = attributes[:channel]&.to_s || "Turbo::StreamsChannel"
          attributes[:"signed-stream-name"] = ::Turbo::StreamsChannel.signed_stream_name(streamables)
          tag_builder.__send__(:tag_string, "turbo-cable-stream-source", nil, attributes)
        end
      end

      PATH = Linker::FastPath.new(:turbo_tags) #: Linker::FastPath
      PATH.replaces "Turbo::FramesHelper", with: FramesHelper
      PATH.replaces "Turbo::StreamsHelper", with: StreamsHelper
      PATH.assumptions.tap do |assume|
        assume.skips Tags::BUILDER, :method_missing, :turbo_frame, :turbo_cable_stream_source
        assume.replaces Tags::BUILDER, :tag_string
        assume.skips "#{Tags::HELPER}.", :ensure_valid_html5_tag_name
        assume.skips "String", :dasherize
        assume.skips "ActiveSupport::Inflector.", :dasherize
      end

      VIEW = PATH.guard({Tags::HELPER => %i[tag tag_builder]}) #: Linker::Guard

      # `escape:` is an option of the tag builder, not an attribute.
      #: (untyped, Hash[untyped, untyped]) -> bool
      def self.covers?(view, attributes)
        VIEW.covers?(view) && !attributes.key?(:escape) && Native.class_of(view.__send__(:tag_builder)).equal?(::ActionView::Helpers::TagHelper::TagBuilder)
      end
    end
  end
end
