# frozen_string_literal: true

require_relative "front_end/on_rails"

module Roundhouse
  # The framework that the app is written in. The tree, the loader, the linker, the compiler and the reports know it only through this.
  # `OnRails` and `OnRoda` have the same methods.
  module FrontEnd
    #: (untyped) -> void
    def self.choose(front_end)
      @chosen = front_end
    end

    #: () -> untyped
    def self.current = @chosen || OnRails.new(defined?(::Rails.application) && ::Rails.application)

    #: () -> bool
    def self.rails? = @chosen.nil?
  end
end
