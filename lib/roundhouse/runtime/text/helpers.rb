# frozen_string_literal: true

require_relative "../view/escaping"

module Roundhouse
  module Runtime
    module Text
      # The views' `pluralize` and `truncate`. The string's own methods of those names are called as ever.
      module Helpers
        ESCAPED = Native::Markup.new([:content, 0])

        module TextHelper
          # Rails prints the count and matches it, to catch "1.0". No integer but 1 would match.
          #: (untyped, untyped, ?untyped, ?plural: untyped, ?locale: untyped) -> untyped
          def pluralize(count, singular, plural_arg = nil, plural: plural_arg, locale: ::I18n.locale)
            return _roundhouse_stock_pluralize(count, singular, plural:, locale:) unless Integer === count && PATH.active?

            "#{count} #{(count == 1) ? singular : plural || singular.pluralize(locale)}"
          end

          #: (untyped, ?untyped) ?{ () -> untyped } -> untyped
          def truncate(text, options = {}, &block)
            return _roundhouse_stock_truncate(text, options, &block) if block || !text || !PATH.active?

            content = text.truncate(options.fetch(:length, 30), options)
            return content.html_safe if options[:escape] == false

            html = ESCAPED.fill(content) if Native.class_of(content).equal?(String) && content.encoding.equal?(Encoding::UTF_8)
            PATH.verified(html) { ::ERB::Util.html_escape(content) } || ::ERB::Util.html_escape(content)
          end
        end

        PATH = Linker::FastPath.new(:text_helpers) #: Linker::FastPath
        PATH.replaces "ActionView::Helpers::TextHelper", with: TextHelper
        PATH.assumptions.skips "ERB::Util.", :html_escape
        Escaping.use_in(PATH)
      end
    end
  end
end
