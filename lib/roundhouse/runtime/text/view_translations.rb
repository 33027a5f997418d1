# frozen_string_literal: true

require_relative "translations"

module Roundhouse
  module Runtime
    module Text
      # The views' `t`, for a key that has text. Anything else runs Rails' own, whose look-ups end in the specialised `I18n.translate`.
      module ViewTranslations
        HELPER = "ActionView::Helpers::TranslationHelper"
        HTML_KEY = /(?:_|\b)html\z/ #: Regexp
        PREFIXES = Table.new #: Table

        module TranslationHelper
          #: (untyped, **untyped) ?{ (untyped, untyped) -> untyped } -> untyped
          def translate(key, **options, &block)
            # Inside a block that a partial yields, this is the partial's path, so no call site can know it.
            text = ViewTranslations.text(key, @virtual_path, options) if !block_given? && VIEW.covers?(self)
            PATH.verified(text) { _roundhouse_stock_translate(key, **options) } || _roundhouse_stock_translate(key, **options, &block)
          end
          alias_method :t, :translate
        end

        PATH = Linker::FastPath.new(:view_translations) #: Linker::FastPath
        PATH.replaces HELPER, with: TranslationHelper
        PATH.assumptions.skips "ActiveSupport::HtmlSafeTranslation.", :translate, :html_safe_translation_key?,
          :html_escape_translation_options, :html_safe_translation, :i18n_option?
        PATH.on_change { PREFIXES.clear }

        VIEW = PATH.guard({HELPER => %i[scope_key_by_partial]}) #: Linker::Guard

        #: (untyped, untyped, Hash[untyped, untyped]) -> String?
        def self.text(key, virtual_path, options)
          key = full_key(key, virtual_path) or return
          html = key.end_with?("html") && HTML_KEY.match?(key)
          # Rails escapes the values of an HTML key, which calls `to_s` on each.
          return if html && !options.empty?

          locale = options[:locale]
          options = options.except(:locale, :default) if options.key?(:locale) || options.key?(:default)
          text = Translations.translate(key, locale, options)
          (html ? text.html_safe : text) if String === text
        end

        #: (untyped, untyped) -> (String | Symbol)?
        def self.full_key(key, virtual_path)
          return unless (Symbol === key) ? Text.readable?(key.name) : Text.plain?(key)
          return key unless key.start_with?(".")

          "#{PREFIXES.fetch(virtual_path) { virtual_path.gsub(%r{/_?}, ".").freeze }}#{key}" if Text.plain?(virtual_path)
        end
        private_class_method :full_key
      end
    end
  end
end
