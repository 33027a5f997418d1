# frozen_string_literal: true

require_relative "definition"
require_relative "obstacle"
require_relative "watcher"

module Roundhouse
  class Linker
    # Tells whether a fast path may serve one object: the path is linked, and the object's class
    # takes the guarded methods from Rails.
    class Guard
      # @rbs @path: FastPath
      # @rbs @singletons: bool
      # @rbs @verdicts: Hash[Class, bool]

      # Past this many classes, as when an app makes one for each request, the rest run stock.
      LIMIT = 4096

      attr_reader :guarded #: Hash[String, Array[Symbol]]

      # An object with a singleton class runs stock, unless `singletons` says that such objects are few and lasting.
      #: (FastPath, Hash[String, Array[Symbol]], singletons: bool) -> void
      def initialize(path, guarded, singletons:)
        @path = path
        @guarded = guarded
        @singletons = singletons
        forget
      end

      #: (untyped) -> bool
      def covers?(object)
        verdict = @verdicts[Native.class_of(object)]
        verdict.nil? ? covers_class?(Native.class_of(object)) : verdict && @path.active?
      end

      #: (Class) -> bool
      def covers_class?(klass)
        # Taken first: if a patch lands while the class is judged, the verdict goes into a discarded table.
        verdicts = @verdicts
        return false if !@path.linked? || verdicts.size >= LIMIT || passing?(klass)

        Watcher.watch(klass, guarded.values.flatten)
        (verdicts[klass] = overridden_in(klass).nil?) && @path.active?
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
      end

      private

      #: (Class) -> bool
      def passing?(klass) = klass.singleton_class? && !@singletons && !(Module === klass.attached_object)

      #: (Class) -> Symbol?
      def overridden_in(klass)
        guarded.each do |owner, names|
          mod = Definition.resolve(owner)
          name = names.find { |name| Definition.reached(klass, name)&.owner != mod }
          return name if name
        end
        nil
      end
    end
  end
end
