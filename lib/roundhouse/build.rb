# frozen_string_literal: true

require_relative "compilation"
require_relative "preloads"
require_relative "reflection/code"
require_relative "reflection/facts"
require_relative "reflection/helpers"
require_relative "reflection/program"
require_relative "reflection/templates"
require_relative "runtime"
require_relative "settings"
require_relative "tree/draft"

module Roundhouse
  # Reflects on a booted app and compiles it. `build` publishes the result; `check` and `explain` only read it.
  class Build
    # @rbs @app: untyped
    # @rbs @settings: Settings
    # @rbs @facts: Reflection::Facts

    attr_reader :roots #: Roots
    attr_reader :schema #: Reflection::Schema
    attr_reader :compilation #: Compilation

    # The block picks out a source whose types are wanted.
    #: (untyped, ?stopwatch: Stopwatch) ?{ (Reflection::Source) -> boolish } -> void
    def initialize(app, stopwatch: Stopwatch.new, &explained)
      @app = app
      @settings = Settings.new(app)
      @roots = Roots.new(app)
      @facts = Reflection::Facts.new(app, roots, @settings)
      @schema = Reflection::Schema.new

      sources = stopwatch.measure("Reading sources") do
        all = Reflection::Templates.all(roots) + Reflection::Helpers.all(app, roots) + Reflection::Code.all(app, roots)
        all.uniq(&:name).sort_by(&:name).reject { |source| @settings.exclude?(source.name) }
      end
      program = stopwatch.measure("Reflecting") { Reflection::Program.new(app, sources, schema).to_h }
      @compilation = Compilation.new(sources, @facts, stopwatch:, app: program, explain: (sources.find(&explained)&.name if explained))
    end

    #: () -> Array[Compilation::Unit]
    def units = compilation.units

    #: () -> Hash[Symbol, Linker::Obstacle]
    def obstacles = @facts.obstacles

    #: () -> String
    def directory = @settings.tree_directory

    # A tree is built in any environment, but is never loaded in one that reloads code.
    #: () -> bool
    def reloading? = @app.config.reloading_enabled?

    #: () -> void
    def publish = draft.publish(directory, signatures: compilation.inference.fetch("rbs"))

    # `:current`, `:missing` or `:stale`, and what to tell the user.
    #: () -> [Symbol, String]
    def published_state
      return [:missing, "There is no lowered tree yet."] unless Tree.exist?(directory)

      tree = Tree.open(directory, Tree.identity(@app))
      tree.sites
      %i[template helper].each { |kind| tree.lowered(kind) }
      fault = tree.faults(roots) || ("the lowered tree is out of date (the app changed after the build)" unless tree.digest == draft.digest)
      fault ? [:stale, "#{fault.upcase_first}. #{Boot::REBUILD}"] : [:current, "The lowered tree is current."]
    rescue Tree::Unusable => error
      [:stale, error.message.upcase_first]
    end

    private

    #: () -> Tree::Draft
    def draft
      preloads = Preloads.new(units)
      units = self.units.reject { |unit| unit.source.kind == :code }
      Tree::Draft.new(
        identity: Tree.identity(@app),
        sources: units.to_h { |unit| [unit.name, manifest_entry(unit, preloads)] },
        lowered: units.to_h { |unit| [unit.name, unit.lowered] }.compact,
        sites: compilation.sites
      )
    end

    #: (Compilation::Unit, Preloads) -> Hash[Symbol, untyped]
    def manifest_entry(unit, preloads)
      source, lowered = unit.source, unit.lowered
      entry = {kind: source.kind, input: source.digest} #: Hash[Symbol, untyped]
      entry.update(key: unit.key, output: Native.digest(lowered), shadowing: unit.shadowing) if lowered
      entry.update(preload: preloads.for(source)) if source.kind == :template && !unit.error
      entry
    end
  end
end
