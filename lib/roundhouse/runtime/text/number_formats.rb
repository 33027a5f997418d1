# frozen_string_literal: true

require_relative "translations"

module Roundhouse
  module Runtime
    module Text
      # The options that Rails' number converters end up with: its defaults, the locale's formats, then the caller's.
      #
      # One converter hands all its options to the next, which adds only what it lacks. So a single merge serves the whole chain.
      module NumberFormats
        NONE = {}.freeze #: Hash[Symbol, untyped]
        KEYS = {
          general: :"number.format", currency: :"number.currency.format",
          percentage: :"number.percentage.format", precision: :"number.precision.format"
        }.freeze #: Hash[Symbol, Symbol]

        # Nil where the locale's formats are not static, or the options are not ones that the fast path knows.
        #: (Symbol?, untyped) -> Hash[Symbol, untyped]?
        def self.options(namespace, given)
          # Rails reads a copy of the options, which has no default.
          return unless Native.class_of(given).equal?(::Hash) && given.default.nil? && given.default_proc.nil?

          defaults, locale = ::ActiveSupport::NumberHelper::NumberConverter::DEFAULTS, given[:locale]
          general = translated(:general, locale) or return
          return checked(defaults[:format].merge(general, given), given) unless namespace

          precision = translated(:precision, locale) or return
          own = (namespace == :precision) ? precision : translated(namespace, locale)
          checked(defaults[:precision][:format].merge(precision, defaults[:format], defaults[namespace][:format], general, own, given), given) if own
        end

        # Whoever sets a currency's format, and not its negative one, gets the same with a minus sign.
        #: (Hash[Symbol, untyped], Hash[Symbol, untyped]) -> untyped
        def self.negative_currency(options, given)
          return given[:negative_format] if given.key?(:negative_format)
          return "-#{given[:format]}" if given[:format]

          local = [:general, :currency].map { |namespace| translated(namespace, given[:locale]) || NONE }.reduce(:merge)
          local[:negative_format] || (local[:format] ? "-#{local[:format]}" : options[:negative_format])
        end

        #: (Symbol, untyped) -> Hash[Symbol, untyped]?
        def self.translated(namespace, locale)
          format = Translations.resolve(KEYS.fetch(namespace), locale, nil, NONE, nil)
          format if Native.class_of(format).equal?(::Hash)
        end

        #: (Hash[untyped, untyped], Hash[untyped, untyped]) -> Hash[Symbol, untyped]?
        def self.checked(options, given)
          return if options.key?(:delimiter_pattern) || options.key?(:locale) != given.key?(:locale)

          options if Text.text?(options[:delimiter]) && Text.text?(options[:separator]) && options.keys.all?(Symbol)
        end
        private_class_method :translated, :checked
      end
    end
  end
end
