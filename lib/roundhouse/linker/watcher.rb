# frozen_string_literal: true

module Roundhouse
  class Linker
    # Notices when a watched method or constant may have changed: a definition, a removal, or a new ancestor.
    #
    # The hooks run for every class in the process, so each does nothing until it has found that its module is watched.
    module Watcher
      # Prepended, because a class's own `method_added` need not call super.
      # @rbs module-self: Module
      module Definitions
        private

        #: (Symbol) -> void
        def method_added(name) = Watcher.defining(self, name) { super }

        #: (Symbol) -> void
        def method_removed(name) = Watcher.defining(self, name) { super }

        #: (Symbol) -> void
        def method_undefined(name) = Watcher.defining(self, name) { super }

        #: (Symbol) -> void
        def const_added(name) = Watcher.defining(self, name) { super }
      end

      # What is defined on a singleton class is reported to its object instead.
      module Singleton
        private

        #: (Symbol) -> void
        def singleton_method_added(name) = Watcher.defining_on(self, name) { super }

        #: (Symbol) -> void
        def singleton_method_removed(name) = Watcher.defining_on(self, name) { super }

        #: (Symbol) -> void
        def singleton_method_undefined(name) = Watcher.defining_on(self, name) { super }
      end

      # The last step of every `include`, `prepend` and `extend`. A hook on those methods themselves
      # would show in the `caller` that gems read in `included`.
      # @rbs module-self: Module
      module Ancestry
        private

        #: (Module) -> untyped
        def append_features(base) = Watcher.mixing_into(base) { super }

        # The watcher's own hooks change nothing. They go in at a class's first use, when checking every path again would be felt.
        #: (Module) -> untyped
        def prepend_features(base) = HOOKS.include?(self) ? super : Watcher.mixing_into(base) { super }

        #: (untyped) -> untyped
        def extend_object(object) = Watcher.mixing_into(Watcher.singleton_of(object)) { super }
      end

      HOOKS = [Definitions, Singleton, Ancestry].freeze
      # Ruby's own, whatever a class has put in front of it.
      PREPEND = ::Module.instance_method(:prepend)

      @names_by_module = {}.compare_by_identity
      @listener = nil

      #: () { () -> void } -> void
      def self.on_change(&listener)
        @listener = listener
      end

      #: (Module, Enumerable[Symbol]) -> void
      def self.watch(mod, names)
        PREPEND.bind_call(::Module, Ancestry) if @names_by_module.empty?
        mod.ancestors.each do |ancestor|
          # Ruby's own classes above Object, and those that every singleton class inherits, hold nothing of Rails.
          break if ancestor.equal?(::Kernel) || ancestor.equal?(Ancestry) || ancestor.equal?(::Module) || ancestor.equal?(::Object.singleton_class)
          next if HOOKS.include?(ancestor)

          hook(ancestor) unless @names_by_module.key?(ancestor)
          (@names_by_module[ancestor] ||= Set.new).merge(names)
        end
      end

      # The method is in force already, so the listener hears first: the block may call it, or raise.
      #: [T] (Module?, Symbol) { () -> T } -> T
      def self.defining(mod, name)
        @listener&.call if names_in(mod)&.include?(name)
        yield
      end

      #: [T] (untyped, Symbol) { () -> T } -> T
      def self.defining_on(object, name, &) = defining(singleton_of(object), name, &)

      # Some apps include a module that is there already on every request. That changes nothing.
      #: [T] (Module?) { () -> T } -> T
      def self.mixing_into(mod)
        names = names_in(mod)
        return yield unless mod && names

        before = mod.ancestors.size
        result = yield
        if mod.ancestors.size != before
          watch(mod, names.to_a)
          @listener&.call
        end
        result
      end

      # Nil if it has none yet, in which case none is watched.
      #: (untyped) -> Class?
      def self.singleton_of(object)
        klass = Native.class_of(object) if main_ractor?
        klass if klass&.singleton_class?
      end

      #: (Module?) -> Set[Symbol]?
      def self.names_in(mod) = (@names_by_module[mod] if main_ractor?)

      # Any other may neither read this module's state nor call the extension.
      #: () -> bool
      def self.main_ractor? = ::Ractor.current.equal?(::Ractor.main)

      #: (Module) -> void
      def self.hook(mod)
        return if mod.frozen?

        PREPEND.bind_call(mod, Singleton) if mod.singleton_class?
        PREPEND.bind_call(mod.singleton_class, Definitions)
      end

      private_class_method :names_in, :main_ractor?, :hook
    end
  end
end
