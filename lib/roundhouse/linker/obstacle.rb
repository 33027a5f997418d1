# frozen_string_literal: true

require_relative "../roots"

module Roundhouse
  class Linker
    # Why a fast path cannot be linked, or a class cannot use it.
    class Obstacle
      RAILS_FILE = %r{/lib/(?:action_(?:view|dispatch|controller)|active_support|abstract_controller)/}

      #: (String, untyped) -> Obstacle
      def self.changed(label, location)
        file, = location || []
        gem = file && file[%r{/((?:roda|sequel)-[\d.]+)/lib/(?:roda|sequel)(?!/extensions)}, 1]
        return new("unknown-rails", "#{label} in #{gem} is not one that roundhouse was checked against") if gem
        return overridden(label, location) if file && !(file.match?(RAILS_FILE) && file.match?(%r{/(?:action|active)[a-z]+[-/]}))

        new("unknown-rails", "#{label} in #{FrontEnd.current.name} #{FrontEnd.current.version} is not one that roundhouse was checked against")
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
