# frozen_string_literal: true

require_relative "definition"
require_relative "obstacle"
require_relative "subject"
require_relative "watcher"

module Roundhouse
  class Linker
    # What must be true of Rails for one fast path to be right.
    class Assumptions
      # @rbs @subjects: Array[Subject]

      #: () -> void
      def initialize
        @subjects = []
        @conditions = []
        @watched = []
        @loaded = []
      end

      # Classes to load first, where the modules that are assumed have no autoload of their own.
      #: (*String) -> void
      def loads(*names)
        @loaded.concat(names)
      end

      # Methods that the path never calls, though stock Rails would. Nothing may stand in front of them.
      #: (String, *Symbol) -> void
      def skips(owner, *names)
        names.each { |name| @subjects << Subject.of(:reached, owner, name) }
      end

      # A method whose own body must be Rails'. Others may override it.
      #: (String, Symbol) -> void
      def replaces(owner, name)
        @subjects << Subject.of(:own, owner, name)
      end

      # For replaced methods whose `super` is skipped: no module that the class includes may lie on the way to its superclass.
      #: (String, *Symbol) -> void
      def skips_super(owner, *names)
        expects("no module included in #{owner} defines #{names.join(" or ")}", watching: {owner => names}) do
          klass = Definition.resolve(owner) #: untyped
          included = klass.ancestors.drop_while { |mod| !mod.equal?(klass) }.drop(1) - klass.superclass.ancestors
          included.product(names).none? { |mod, name| mod.method_defined?(name) }
        end
      end

      # Constants whose values the path has built in.
      #: (String, *Symbol) -> void
      def reads(owner, *names)
        names.each { |name| @subjects << Subject.of(:constant, owner, name) }
      end

      # A proc that the path has built in. The block finds it, and the statement that wrote it is checked.
      #: (String, Symbol) { (untyped) -> Proc } -> void
      def inlines(owner, name, &find)
        @subjects << Subject.new(:proc, owner, name, find)
      end

      # For what has no stable source to digest. The block is asked again when a method in `watching` changes.
      #: (String, ?watching: Hash[String, Array[Symbol]]) { () -> boolish } -> void
      def expects(description, watching: {}, &condition)
        @conditions << [description, condition]
        @watched.concat(watching.to_a)
      end

      #: (Assumptions) -> void
      def include(other)
        @subjects.concat(other.subjects)
        @conditions.concat(other.conditions)
        @watched.concat(other.watched)
        @loaded.concat(other.loaded)
      end

      #: () -> Array[Subject]
      def subjects = @subjects.uniq(&:label)

      #: () -> Array[String]
      def descriptions = subjects.map(&:label) + @conditions.map(&:first)

      # The first assumption that does not hold.
      #: () -> Obstacle?
      def obstacle
        # A build asks without having watched, which would have loaded these.
        @loaded.each { |name| Definition.resolve(name) if Object.const_defined?(name) }
        changed = @subjects.find { |subject| !subject.known? }
        return Obstacle.changed(changed.label, changed.location) if changed

        failed, = @conditions.find { |_, condition| !condition.call }
        Obstacle.new("unexpected-behaviour", "it is not the case that #{failed}") if failed
      rescue StandardError, ScriptError => error
        Obstacle.new("unknown-rails", "#{error.class}: #{error.message.lines.first&.chomp}")
      end

      #: () -> void
      def watch
        checked = @subjects.map { |subject| [subject.owner, [subject.name]] } #: Array[[String, Array[Symbol]]]
        loading = @loaded.map { |name| [name, []] } #: Array[[String, Array[Symbol]]]
        (loading + @watched + checked).each do |owner, names|
          Watcher.watch(Definition.resolve(owner), names)
        rescue NameError
          next # `obstacle` reports it.
        end
      end

      protected

      attr_reader :loaded #: Array[String]
      attr_reader :conditions #: Array[[String, ^() -> untyped]]
      attr_reader :watched #: Array[[String, Array[Symbol]]]
    end
  end
end
