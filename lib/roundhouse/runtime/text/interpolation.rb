# frozen_string_literal: true

require_relative "strings"
require_relative "../shared/table"

module Roundhouse
  module Runtime
    module Text
      # Fills a translation's `%{name}` holes. Each text is parsed once, and the values are never kept.
      module Interpolation
        PIECE = /(%%|%\{[\w|]+\})/ #: Regexp
        PIECES = Table.new #: Table

        # The text itself if it has nothing to fill. Nil where I18n would call something or raise, or has been taught another syntax.
        #: (untyped, Hash[untyped, untyped]?, untyped) -> String?
        def self.fill(text, values, config)
          return unless Text.text?(text)
          return if values && !usual_syntax?(config.interpolation_patterns)
          return text unless text.include?("%")
          return (text unless text.match?(::I18n.reserved_keys_pattern)) unless values
          return unless text.instance_of?(::String) && text.encoding.equal?(::Encoding::UTF_8)

          pieces = PIECES.fetch(text) { parse(text) } or return
          pieces.empty? ? text : join(pieces, values)
        end

        #: (untyped) -> bool
        def self.usual_syntax?(patterns)
          usual = ::I18n::DEFAULT_INTERPOLATION_PATTERNS
          patterns.size == 3 && patterns[0].equal?(usual[0]) && patterns[1].equal?(usual[1]) && patterns[2].equal?(usual[2])
        end

        # Literal text, and a symbol for each hole. Empty if there is nothing to fill.
        #: (String) -> Array[String | Symbol]?
        def self.parse(text)
          return if text.include?("%<") || text.match?(::I18n.reserved_keys_pattern)
          return [].freeze unless PIECE.match?(text)

          pieces = text.split(PIECE).each_with_index.map do |piece, index|
            next piece.freeze if index.even?

            (piece == "%%") ? "%" : piece.delete_prefix("%{").chop.to_sym
          end
          # The pattern overlooks `%%%{scope}`, and such an option is never a value.
          pieces.reject(&:empty?).freeze unless pieces.intersect?(::I18n::RESERVED_KEYS)
        end

        #: (Array[String | Symbol], Hash[untyped, untyped]) -> String?
        def self.join(pieces, values)
          filled = +""
          pieces.each do |piece|
            piece = text_of(values.fetch(piece, false)) if Symbol === piece
            return nil unless piece

            filled << piece
          end
          filled
        end

        #: (untyped) -> String?
        def self.text_of(value)
          case value
          when Integer, Float, nil then value.to_s
          when Symbol then value.name if Text.readable?(value.name)
          else value if Text.text?(value)
          end
        end
        private_class_method :usual_syntax?, :parse, :join, :text_of
      end
    end
  end
end
