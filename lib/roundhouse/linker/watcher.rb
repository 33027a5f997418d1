# frozen_string_literal: true

module Roundhouse
  class Linker
    # Notices when a watched method or constant may have changed: a definition, a removal, or a new ancestor.
    module Watcher
      # Prepended, because a class's own `method_added` need not call super.
      module Definitions
        %i[method_added method_removed method_undefined const_added].each do |hook|
          define_method(hook) do |name|
            super(name).tap { Watcher.defined(self, name) }
          end
          private hook
        end
      end

      module Ancestry
        #: (*untyped) -> untyped
        def include(...) = super.tap { Watcher.changed(self) }

        #: (*untyped) -> untyped
        def prepend(...) = super.tap { Watcher.changed(self) }
      end

      # What is defined on a singleton class is reported to its object instead.
      module Singleton
        %i[singleton_method_added singleton_method_removed singleton_method_undefined].each do |hook|
          define_method(hook) do |name|
            super(name).tap { Watcher.defined(Native.class_of(self), name) }
          end
          private hook
        end

        #: (*untyped) -> untyped
        def extend(...) = super.tap { Watcher.changed(Native.class_of(self)) }
      end

      # Ruby's own, so that adding a hook does not set one off.
      PREPEND = ::Module.instance_method(:prepend)

      @modules = {}.compare_by_identity
      @names = {}
      @listener = nil

      class << self
        #: () { () -> void } -> void
        def on_change(&listener)
          @listener = listener
        end

        #: (Module, Array[Symbol]) -> void
        def watch(mod, names)
          names.each { |name| @names[name] = true }
          # Ruby's own classes above Object, and those that every singleton class inherits, hold nothing of Rails.
          mod.ancestors.each do |ancestor|
            break if ancestor.equal?(::Kernel) || ancestor.equal?(::Module) || ancestor.equal?(::Object.singleton_class)

            hook(ancestor) unless @modules.key?(ancestor)
          end
        end

        #: (Module, Symbol) -> void
        def defined(mod, name)
          changed(mod) if @names.key?(name)
        end

        #: (Module) -> void
        def changed(mod)
          return unless @modules.key?(mod)

          watch(mod, [])
          @listener&.call
        end

        private

        #: (Module) -> void
        def hook(mod)
          @modules[mod] = true
          return if mod.frozen? || [Definitions, Ancestry, Singleton].include?(mod)

          PREPEND.bind_call(mod, Singleton) if mod.singleton_class?
          PREPEND.bind_call(mod.singleton_class, Definitions)
          # Every class would inherit this from Object, and gems read `caller` in `included`.
          PREPEND.bind_call(mod.singleton_class, Ancestry) unless mod.equal?(::Object)
        end
      end
    end
  end
end
