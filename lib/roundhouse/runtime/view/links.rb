# frozen_string_literal: true

require_relative "stand_in"
require_relative "tags"

module Roundhouse
  module Runtime
    # `link_to`. One with a hash or no target runs Rails' own, which ends in the specialised `content_tag`.
    module Links
      HELPER = "ActionView::Helpers::UrlHelper"

      module UrlHelper
        #: (?untyped, ?untyped, ?untyped) ?{ () -> untyped } -> untyped
        def link_to(name = nil, target = nil, options = nil, &block)
          unless VIEW.covers?(self) && (block_given? ? Links.plain?(name, target) : Links.plain?(target, options))
            return _roundhouse_stock_link_to(name, target, options, &block)
          end

          if block_given?
            # A copy, as in Rails: the block may change the caller's hash.
            target, options = name, target&.dup
            url = url_for(target)
            content = capture(&block)
          else
            url = url_for(target)
            content = name || url
          end
          StandIn.finish(PATH, Native.link(content, url, options), self, url) { |rails| rails.link_to(target, options) { content } }
        end
      end

      PATH = Linker::FastPath.new(:links) #: Linker::FastPath
      PATH.replaces HELPER, with: UrlHelper

      # All that reading a link's or a button's options rests on.
      OPTIONS = Linker::Assumptions.new.tap do |assume|
        assume.skips "Hash", :stringify_keys
        assume.reads HELPER, :STRINGIFIED_COMMON_METHODS
      end
      Tags.use_in(PATH)
      PATH.assumptions.include(OPTIONS)

      VIEW = PATH.guard(
        Tags::VIEW.guarded.merge(
          Tags::HELPER => Tags::VIEW.guarded.fetch(Tags::HELPER) + %i[content_tag],
          HELPER => %i[convert_options_to_data_attributes url_target link_to_remote_options? add_method_to_attributes! method_not_get_method?]
        )
      ) #: Linker::Guard
      PATH.folds HELPER, %i[link_to], view: VIEW

      # Rails takes options out of a hash target, and looks at the label when there is no target.
      #: (untyped) -> untyped
      def self.target?(target) = target && !target.is_a?(Hash)

      #: (untyped, untyped) -> untyped
      def self.plain?(target, options) = target?(target) && Native.plain_link_options?(options)
    end
  end
end
