# frozen_string_literal: true

module Roundhouse
  module Runtime
    # Translations, inflections and number formats. These are the kinds of string that they accept.
    module Text
      # A regexp can read it, and UTF-8 can be joined to it.
      #: (String) -> bool
      def self.readable?(string) = string.ascii_only? || (string.encoding.equal?(::Encoding::UTF_8) && string.valid_encoding?)

      # A readable String with no methods of its own.
      #: (untyped) -> bool
      def self.plain?(value) = Native.class_of(value).equal?(::String) && readable?(value)

      # The same, or a SafeBuffer.
      #: (untyped) -> bool
      def self.text?(value)
        klass = Native.class_of(value)
        (klass.equal?(::String) || klass.equal?(::ActiveSupport::SafeBuffer)) && readable?(value)
      end

      # What a table may be keyed by.
      #: (untyped) -> bool
      def self.name?(value) = Symbol === value || Native.class_of(value).equal?(::String)
    end
  end
end
