# frozen_string_literal: true

require_relative "linker"

module Roundhouse
  # The fast paths. Each is a module with a `PATH` that declares what it replaces and assumes.
  # One that has work to do before the server forks also has a `prepare` method.
  module Runtime
    PATHS = [] #: Array[Linker::FastPath]
    MODULES = [] #: Array[untyped]
    NAMES = [] #: Array[Symbol]
    LATE = [] #: Array[[Module, String]]

    # `needs` is a constant of an optional gem or framework. An app without it has no such fast path.
    #: (*untyped, ?needs: String?) -> void
    def self.add(*lowerings, needs: nil)
      paths = lowerings.map { |lowering| (Module === lowering) ? lowering.const_get(:PATH) : lowering.path }
      NAMES.concat(paths.map(&:name))
      return if needs && !Object.const_defined?(needs)

      MODULES.concat(lowerings.grep(Module))
      PATHS.concat(paths)
    end

    # For what is loaded only once the app is configured: its database adapter, or a gem's instrumentation.
    #: (Module, needs: String) -> void
    def self.add_after_boot(lowering, needs:)
      LATE << [lowering, needs]
    end

    #: () -> void
    def self.add_late
      ::ActiveRecord::Base.name if Object.const_defined?(:ActiveRecord)
      LATE.each { |lowering, needs| add(lowering, needs:) }.clear
    end

    # Those of absent gems too, so that one configuration serves every bundle group.
    #: () -> Array[Symbol]
    def self.names = NAMES

    # The classes that controllers and mailers render with.
    #: () -> Hash[Class, Class]
    def self.view_classes
      renderers = ::AbstractController::Base.descendants.select { |klass| klass.respond_to?(:view_context_class) && !klass.abstract? }
      renderers.to_h { |klass| [klass, klass.view_context_class] }
    end

    # Does before the server forks what first requests would otherwise do in every worker.
    #: (Hash[String, Array[Array[String]]]) -> void
    def self.warm_up(preloads)
      guards = PATHS.flat_map { |path| path.site_guards.values }
      view_classes.values.uniq.product(guards) { |klass, guard| guard.covers_class?(klass) }
      MODULES.each { |runtime| runtime.prepare if runtime::PATH.linked? && runtime.respond_to?(:prepare) }
      Templates.preload(preloads) if Templates::PATH.linked?
    end
  end
end

# For Rails, one file in runtime/ for each layer adds that layer's paths.
Roundhouse::FrontEnd.current.add_paths
