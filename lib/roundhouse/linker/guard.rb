# frozen_string_literal: true

require_relative "../extension"
require_relative "definition"
require_relative "obstacle"
require_relative "watcher"

module Roundhouse
  class Linker
    # Tells whether a fast path may serve one object: the path is linked, and the object's class
    # takes the guarded methods from Rails. `covers?` is the superclass's, and asks `judge` once for each class.
    class Guard < Native::Verdicts
      # @rbs @path: FastPath
      # @rbs @singletons: bool
      # @rbs @chains: Hash[Symbol, Array[String]]
      # @rbs @names: Array[Symbol]
      # @rbs @verdicts: Hash[Module, bool]

      # Past this many classes, as when an app makes one for each request, the rest run stock.
      LIMIT = 4096
      # A verdict on an extended object keeps that object alive, with any file that it has open.
      EXTENDED_LIMIT = 64

      attr_reader :guarded #: Hash[String, Array[Symbol]]

      # An object with a singleton class runs stock, unless `singletons` says that such objects are few and lasting.
      # For a method in `chains`, every definition that `super` could reach must be in one of the modules listed.
      #: (FastPath, Hash[String, Array[Symbol]], singletons: bool, ?chains: Hash[Symbol, Array[String]]) -> void
      def initialize(path, guarded, singletons:, chains: {})
        super()
        @path = path
        @guarded = guarded
        @singletons = singletons
        @chains = chains
        @names = guarded.values.flatten + chains.keys
        forget
      end

      #: (Class) -> bool
      def covers_class?(klass)
        # Taken first: if a patch lands while the class is judged, the verdict goes into a discarded table.
        verdicts = @verdicts
        return false if !@path.linked? || (!@singletons && extended?(klass))

        verdict = verdicts.fetch(klass) do
          return false if verdicts.size >= (extended?(klass) ? EXTENDED_LIMIT : LIMIT)

          Watcher.watch(klass, @names)
          verdicts[klass] = overridden_in(klass).nil?
        end
        record(klass, verdict)
        clear unless verdicts.equal?(@verdicts)
        verdict && @path.active?
      end

      # As `covers?`, but also for an object that is extended with modules which define no guarded method. Only the modules' verdicts are kept.
      #: (untyped) -> bool
      def covers_extended?(object)
        return true if covers?(object)

        klass = Native.class_of(object)
        own = klass.superclass if extended?(klass)
        return false unless own && covers_class?(own)

        ancestors = klass.ancestors
        ancestors.first(ancestors.size - own.ancestors.size).all? { |mod| mod.equal?(klass) ? !defines_guarded?(mod) : harmless?(mod) }
      end

      #: (Class) -> Obstacle?
      def obstacle_in(klass)
        name = overridden_in(klass)
        name && Obstacle.overridden("`#{name}`", Definition.reached(klass, name)&.source_location)
      end

      #: (untyped) { () -> untyped } -> untyped
      def verified(result, &) = @path.verified(result, &)

      #: () -> void
      def forget
        @verdicts = {}.compare_by_identity
        clear
      end

      private

      #: (untyped) -> bool
      def judge(object) = covers_class?(Native.class_of(object))

      #: (Class) -> bool
      def extended?(klass) = klass.singleton_class? && !(Module === klass.attached_object)

      # A module with no name may have been made for this one object.
      #: (Module) -> bool
      def harmless?(mod)
        verdicts = @verdicts
        verdicts.fetch(mod) do
          return false if mod.name.nil? || verdicts.size >= LIMIT

          Watcher.watch(mod, @names)
          verdicts[mod] = !defines_guarded?(mod)
        end
      end

      #: (Module) -> bool
      def defines_guarded?(mod) = (mod.instance_methods(false) + mod.private_instance_methods(false) + mod.undefined_instance_methods).any? { |name| @names.include?(name) }

      #: (Class) -> Symbol?
      def overridden_in(klass)
        guarded.each do |owner, names|
          mod = Definition.resolve(owner)
          name = names.find { |name| Definition.reached(klass, name)&.owner != mod }
          return name if name
        end
        @chains.keys.find { |name| !Definition.chained?(klass, name, @chains.fetch(name)) }
      end
    end
  end
end
