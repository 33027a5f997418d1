# frozen_string_literal: true

require_relative "code"
require_relative "facts"
require_relative "helpers"
require_relative "program"
require_relative "templates"

module Roundhouse
  module Reflection
    # All that a build asks of a Rails app.
    class RailsApp
      # @rbs @app: untyped
      # @rbs @roots: Roots

      attr_reader :facts #: Facts
      attr_reader :schema #: Schema

      #: (untyped, Roots, Settings) -> void
      def initialize(app, roots, settings)
        @app = app
        @roots = roots
        @facts = Facts.new(app, roots, settings)
        @schema = Schema.new
      end

      #: () -> Array[Source]
      def sources = Templates.all(@roots) + Helpers.all(@app, @roots) + Code.all(@app, @roots)

      #: (Array[Source]) -> Hash[Symbol, untyped]
      def program(sources) = Program.new(@app, sources, schema).to_h

      #: () -> Array[String]
      def warnings = []
    end
  end
end
