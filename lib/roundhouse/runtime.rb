# frozen_string_literal: true

require_relative "linker"
require_relative "runtime/view/appends"
require_relative "runtime/view/lookup"
require_relative "runtime/view/templates"
require_relative "runtime/view/partials"
require_relative "runtime/view/tags"
require_relative "runtime/view/links"
require_relative "runtime/view/buttons"
require_relative "runtime/view/identifiers"
require_relative "runtime/routing/urls"

module Roundhouse
  # The fast paths. Each is a module with a `PATH` that declares what it replaces and assumes.
  module Runtime
    PATHS = [Appends, Lookup, Templates, Partials, Tags, Links, Buttons, Identifiers, Urls].map { |runtime| runtime::PATH }.freeze

    class << self
      #: () -> Array[Symbol]
      def names = PATHS.map(&:name)

      # The classes that controllers and mailers render with.
      #: () -> Hash[Class, Class]
      def view_classes
        renderers = ::AbstractController::Base.descendants.select { |klass| klass.respond_to?(:view_context_class) }
        renderers.to_h { |klass| [klass, klass.view_context_class] }
      end

      # Does before the server forks what first requests would otherwise do in every worker.
      #: (Hash[String, Array[Array[String]]]) -> void
      def warm_up(preloads)
        guards = PATHS.flat_map { |path| path.site_guards.values }
        view_classes.values.uniq.product(guards) { |klass, guard| guard.covers_class?(klass) }
        Urls.prepare if Urls::PATH.linked?
        Templates.preload(preloads) if Templates::PATH.linked?
      end
    end
  end
end
