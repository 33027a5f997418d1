# frozen_string_literal: true

require "rails"

module Roundhouse
  # Hooks the two steps of `Boot` into the app's.
  # @rbs skip
  class Railtie < ::Rails::Railtie
    # Rails has no hook after its last initializer, and one that asked to run there would reorder other gems' initializers.
    module AfterInitialization
      def initialize!(*)
        Railtie.in_time = true
        super.tap { Roundhouse.boot.link }
      end
    end

    # Not so if an initializer or a script has required roundhouse. Rails then runs the hook below at once, and nothing would link.
    cattr_accessor :in_time

    config.roundhouse = ::ActiveSupport::OrderedOptions.new
    config.before_initialize { Roundhouse.boot.load_tree if Railtie.in_time }
    ::Rails::Application.prepend(AfterInitialization)

    rake_tasks { load File.expand_path("tasks.rake", __dir__.to_s) }
  end
end
