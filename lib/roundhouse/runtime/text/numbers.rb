# frozen_string_literal: true

require_relative "number_formats"

module Roundhouse
  module Runtime
    module Text
      # Currencies, percentages, and rounded and delimited numbers, without Rails' chain of converters. Rounding is BigDecimal's, as in Rails.
      # Strings, rationals, significant digits and stripped zeros run Rails' own. The views' helpers end in these.
      module Numbers
        HELPER = "ActiveSupport::NumberHelper"

        module NumberHelper
          #: (untyped, ?untyped) -> untyped
          def number_to_currency(number, options = {})
            PATH.verified(Numbers.currency(number, options)) { _roundhouse_stock_number_to_currency(number, options) } ||
              _roundhouse_stock_number_to_currency(number, options)
          end

          #: (untyped, ?untyped) -> untyped
          def number_to_percentage(number, options = {})
            PATH.verified(Numbers.percentage(number, options)) { _roundhouse_stock_number_to_percentage(number, options) } ||
              _roundhouse_stock_number_to_percentage(number, options)
          end

          #: (untyped, ?untyped) -> untyped
          def number_to_rounded(number, options = {})
            PATH.verified(Numbers.rounded(number, options)) { _roundhouse_stock_number_to_rounded(number, options) } ||
              _roundhouse_stock_number_to_rounded(number, options)
          end

          #: (untyped, ?untyped) -> untyped
          def number_to_delimited(number, options = {})
            PATH.verified(Numbers.delimited(number, options)) { _roundhouse_stock_number_to_delimited(number, options) } ||
              _roundhouse_stock_number_to_delimited(number, options)
          end
        end

        PATH = Linker::FastPath.new(:numbers) #: Linker::FastPath
        PATH.replaces HELPER, with: NumberHelper
        PATH.assumptions.tap do |assume|
          {
            "NumberToCurrencyConverter" => %i[i18n_opts],
            "NumberToPercentageConverter" => [],
            "NumberToRoundedConverter" => %i[strip_insignificant_zeros format_number],
            "NumberToDelimitedConverter" => %i[parts delimiter_pattern]
          }.each do |converter, own|
            assume.skips "#{HELPER}::#{converter}.", :convert
            assume.skips "#{HELPER}::#{converter}", *own, :initialize, :execute, :convert, :number, :opts, :options,
              :format_options, :default_format_options, :i18n_format_options, :valid_bigdecimal
          end
          assume.skips "#{HELPER}::RoundingHelper", :initialize, :options, :round, :convert_to_decimal, :absolute_precision
          assume.reads "#{HELPER}::NumberToDelimitedConverter", :DEFAULT_DELIMITER_REGEX
          assume.skips "Hash", :symbolize_keys
        end

        #: (untyped, untyped) -> String?
        def self.currency(number, given)
          options = rounding_options(number, :currency, given) or return
          decimal = (Float === number) ? number.to_d(0) : number.to_d
          format = options[:format]
          if decimal.negative?
            decimal = decimal.abs
            format = NumberFormats.negative_currency(options, given) if decimal * 10**options[:precision] >= 0.5
          end
          digits = round(decimal, options)
          format.gsub("%n", digits).gsub("%u", options[:unit]) if Text.text?(format) && Text.text?(options[:unit])
        end

        #: (untyped, untyped) -> String?
        def self.percentage(number, given)
          options = rounding_options(number, :percentage, given) or return
          options[:format].gsub("%n", round(decimal(number), options)) if Text.text?(options[:format])
        end

        #: (untyped, untyped) -> String?
        def self.rounded(number, given)
          options = rounding_options(number, :precision, given) or return
          round(decimal(number), options)
        end

        #: (untyped, untyped) -> String?
        def self.delimited(number, given)
          options = (NumberFormats.options(nil, given) if serves?(number)) or return
          whole, fraction = number.to_s.split(".")
          delimit(whole, fraction, options)
        end

        #: (untyped) -> bool
        def self.serves?(number) = PATH.active? && (Integer === number || ((Float === number || ::BigDecimal === number) && number.finite?))

        #: (untyped, Symbol, untyped) -> Hash[Symbol, untyped]?
        def self.rounding_options(number, namespace, given)
          options = (NumberFormats.options(namespace, given) if serves?(number)) or return
          precision = options[:precision]
          options if Integer === precision && precision >= 0 && !options[:significant] && !options[:strip_insignificant_zeros]
        end

        #: (untyped) -> untyped
        def self.decimal(number) = (Float === number) ? BigDecimal(number.to_s) : number.to_d

        #: (untyped, Hash[Symbol, untyped]) -> String
        def self.round(decimal, options)
          precision = options[:precision]
          rounded = decimal.round(precision, options.fetch(:round_mode, :default).to_sym)
          whole, fraction = (rounded.zero? ? rounded.abs : rounded).to_s("F").split(".")
          delimit(whole, (fraction.ljust(precision, "0") if precision > 0), options)
        end

        # Takes `whole` over.
        #: (String, String?, Hash[Symbol, untyped]) -> String
        def self.delimit(whole, fraction, options)
          sample = sample(options)
          first_digit = (whole.start_with?("-") && sample == "-100") ? 1 : 0
          position = whole.length
          whole.force_encoding(sample.encoding)
          whole.insert(position, options[:delimiter]) while (position -= 3) > first_digit
          fraction ? whole << options[:separator] << fraction : whole
        end

        # Patch releases differ in the result's encoding, and some count the sign as a digit ("-,100"), so Rails is asked.
        #: (Hash[Symbol, untyped]) -> String
        def self.sample(options)
          @sample ||= ::ActiveSupport::NumberHelper::NumberToDelimitedConverter.convert(-100, locale: options[:locale], delimiter: ",", separator: ".").freeze
        end
        private_class_method :serves?, :rounding_options, :decimal, :round, :delimit, :sample
      end
    end
  end
end
