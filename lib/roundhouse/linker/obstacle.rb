# frozen_string_literal: true

require_relative "../roots"

module Roundhouse
  class Linker
    # Why a fast path cannot be linked, or a class cannot use it.
    class Obstacle
      #: (String, untyped) -> Obstacle
      def self.changed(label, location)
        file, = location || []
        release = FrontEnd.current.release_holding(file)
        release ? new("unknown-rails", "#{label} in #{release} is not one that roundhouse was checked against") : overridden(label, location)
      end

      #: (String, untyped) -> Obstacle
      def self.overridden(label, location)
        file, line = location
        name = file && (Roots.new(FrontEnd.current.app).name_of(file) || file)
        new("overridden", "#{label} is overridden#{" at #{name}:#{line}" if name}")
      end

      attr_reader :code #: String
      attr_reader :message #: String

      #: (String, String) -> void
      def initialize(code, message)
        @code = code
        @message = message
      end

      #: () -> Hash[Symbol, String]
      def to_h = {code:, message:}
    end
  end
end
