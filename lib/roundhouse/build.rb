# frozen_string_literal: true

require_relative "compilation"
require_relative "preloads"
require_relative "runtime"
require_relative "settings"
require_relative "tree/draft"

module Roundhouse
  # Reflects on a booted app and compiles it. `build` publishes the result; `check` and `explain` only read it.
  class Build
    # @rbs @front_end: untyped
    # @rbs @settings: Settings
    # @rbs @reflection: untyped

    attr_reader :roots #: Roots
    attr_reader :compilation #: Compilation

    # The block picks out a source whose types are wanted.
    #: (?stopwatch: Stopwatch) ?{ (Reflection::Source) -> boolish } -> void
    def initialize(stopwatch: Stopwatch.new, &explained)
      @front_end = FrontEnd.current
      @front_end.add_late_paths
      @settings = Settings.new(@front_end.app)
      @roots = Roots.new(@front_end.app)
      @reflection = @front_end.reflection(roots, @settings)

      sources = stopwatch.measure("Reading sources") { @reflection.sources.uniq(&:name).sort_by(&:name).reject { |source| @settings.exclude?(source.name) } }
      program = stopwatch.measure("Reflecting") { @reflection.program(sources) }
      @compilation = Compilation.new(sources, @reflection.facts, stopwatch:, app: program, explain: (sources.find(&explained)&.name if explained))
    end

    #: () -> Reflection::Schema
    def schema = @reflection.schema

    #: () -> Array[String]
    def warnings = @reflection.warnings

    #: () -> Array[Compilation::Unit]
    def units = compilation.units

    #: () -> Hash[Symbol, Linker::Obstacle]
    def obstacles = @reflection.facts.obstacles

    #: () -> String
    def directory = @settings.tree_directory

    # A tree is built in any environment, but is never loaded in one that reloads code.
    #: () -> bool
    def reloading? = @front_end.reloading?

    #: () -> void
    def publish = draft.publish(directory, signatures: compilation.inference.fetch("rbs"))

    # `:current`, `:missing` or `:stale`, and what to tell the user.
    #: () -> [Symbol, String]
    def published_state
      return [:missing, "There is no lowered tree yet."] unless Tree.exist?(directory)

      tree = Tree.open(directory, Tree.identity)
      tree.sites
      %i[template helper routes code].each { |kind| tree.lowered(kind) }
      fault = tree.faults(roots) || ("the lowered tree is out of date (the app changed after the build)" unless tree.digest == draft.digest)
      fault ? [:stale, "#{sentence(fault)}. #{Boot::REBUILD}"] : [:current, "The lowered tree is current."]
    rescue Tree::Unusable => error
      [:stale, sentence(error.message)]
    end

    private

    #: (String) -> String
    def sentence(text) = text.sub(/\A./, &:upcase)

    #: () -> Tree::Draft
    def draft
      preloads = Preloads.new(units)
      units = self.units.reject { |unit| unit.source.kind == :code && !unit.lowered }
      Tree::Draft.new(
        identity: Tree.identity,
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
      entry.update(preload: preloads.for(source)) if source.kind == :template && !unit.error && FrontEnd.rails?
      entry
    end
  end
end
