# frozen_string_literal: true

require_relative "tags"

module Roundhouse
  module Runtime
    # `link_to`. One with a block, a hash target or `method:` runs Rails' own, which ends in the specialised `content_tag`.
    module Links
      HELPER = "ActionView::Helpers::UrlHelper"

      module UrlHelper
        #: (?untyped, ?untyped, ?untyped) ?{ () -> untyped } -> untyped
        def link_to(name = nil, target = nil, options = nil, &block)
          if block_given? || !target || Hash === target || !VIEW.covers?(self) || !Native.plain_link_options?(options)
            return _roundhouse_stock_link_to(name, target, options, &block)
          end

          url = url_for(target)
          html = Native.link(name || url, url, options)
          # Rails' last step, rather than all of it, so that `url_for` runs once.
          PATH.verified(html) { _roundhouse_stock_link_to(name, target, options) } ||
            content_tag("a", name || url, (options || {}).stringify_keys.merge!("href" => url))
        end
      end

      PATH = Linker::FastPath.new(:links)
      PATH.replaces HELPER, with: UrlHelper
      Tags.use_in(PATH)

      VIEW = PATH.guard(
        Tags::VIEW.guarded.merge(
          Tags::HELPER => Tags::VIEW.guarded.fetch(Tags::HELPER) + %i[content_tag],
          HELPER => %i[convert_options_to_data_attributes url_target link_to_remote_options? add_method_to_attributes! method_not_get_method?]
        )
      )
      PATH.folds HELPER, %i[link_to], view: VIEW

      # The URL of a folded link or button. Nil for the targets that change the markup around it.
      #: (untyped, untyped) -> untyped
      def self.url(view, target)
        view.__send__(:url_for, target) if target && !(Hash === target)
      end
    end
  end
end
