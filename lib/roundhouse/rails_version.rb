# frozen_string_literal: true

require_relative "rails_version/dispatch"
require_relative "rails_version/middleware"
require_relative "rails_version/parameters"
require_relative "rails_version/queries"
require_relative "rails_version/statements"
require_relative "rails_version/views"
require_relative "rails_version/writes"

module Roundhouse
  # Every difference between Rails versions that roundhouse's own code must know of, in a file for each area.
  # Which bodies Rails' methods have in each release is in linker/known_definitions.json.
  module RailsVersion
    # The series whose behaviour the methods below describe. A later Rails is taken for the latest that is known.
    #: () -> String
    def self.series = from?(8, 1) ? "8.1" : "#{::Rails::VERSION::MAJOR}.#{::Rails::VERSION::MINOR}"

    #: (Integer, Integer) -> bool
    def self.from?(major, minor) = (@number ||= ::Rails::VERSION::MAJOR * 100 + ::Rails::VERSION::MINOR) >= (major * 100 + minor)

    private_class_method :from?
  end
end
