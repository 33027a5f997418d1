# frozen_string_literal: true

require_relative "../../rails_version"

module Roundhouse
  module Runtime
    # What the fast paths of every layer need to know of strings.
    module Strings
      # For trying an escaper: all of ASCII, and one character beyond it.
      SAMPLE = "#{(0..127).map(&:chr).join}é".freeze #: String

      # A String with no methods of its own, which any regexp can read.
      #: (untyped) -> bool
      def self.ascii?(value) = Native.class_of(value).equal?(String) && value.ascii_only?

      #: (untyped, Regexp) -> bool
      def self.ascii_match?(value, pattern) = ascii?(value) && pattern.match?(value)

      # Tells the native primitives how to recognise and make a safe string.
      #: () -> void
      def self.register_safe_buffer
        variable, marks_safe = RailsVersion.safe_buffer_mark
        Native.use_safe_buffer(::ActiveSupport::SafeBuffer, variable, marks_safe)
      end
    end
  end
end
