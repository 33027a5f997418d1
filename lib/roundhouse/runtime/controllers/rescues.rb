# frozen_string_literal: true

require_relative "../shared/strings"

module Roundhouse
  module Runtime
    module Controllers
      # Finding the class that a `rescue_from` names. `const_get` searches a controller's hundred ancestors for each handler of each
      # error. A constant in Ruby source is searched for once, and Ruby itself notices when it changes.
      module Rescues
        RESCUABLE = "ActiveSupport::Rescuable::ClassMethods"
        NAME = /\A[A-Z]\w*(?:::[A-Z]\w*)*\z/ #: Regexp
        # Of classes, and of names for each.
        LIMIT = 1024
        # Made at the top level, so that no module of roundhouse's is in the constant's lexical scope.
        EVALUATE = TOPLEVEL_BINDING.eval("->(klass, ruby) { klass.class_eval(ruby) }", __FILE__, __LINE__) #: untyped

        module Rescuable
          private

          #: (untyped) -> untyped
          def constantize_rescue_handler_class(name)
            readers = Rescues.readers_of(self) if Class === self && CLASS.covers?(self)
            known = PATH.verified(readers&.[](name)&.call) { _roundhouse_stock_constantize_rescue_handler_class(name) }
            known || _roundhouse_stock_constantize_rescue_handler_class(name).tap do |found|
              readers[name] = Rescues.reader(self, name, found) if found && readers && readers.size < LIMIT && !readers.key?(name)
            end
          end
        end

        PATH = Linker::FastPath.new(:rescues) #: Linker::FastPath
        PATH.replaces RESCUABLE, with: Rescuable
        PATH.on_change { @readers = {}.compare_by_identity }

        CLASS = PATH.guard({"Module" => %i[const_get]}) #: Linker::Guard

        #: (untyped) -> Hash[untyped, (^() -> untyped)?]?
        def self.readers_of(klass) = @readers[klass] || ((@readers[klass] = {}) if @readers.size < LIMIT)

        # Nil unless Ruby source reaches what Rails found. It may not, for a private constant or one that `const_missing` gives.
        #: (untyped, untyped, untyped) -> (^() -> untyped)?
        def self.reader(klass, name, found)
          return unless Strings.ascii_match?(name, NAME) && klass.const_defined?(name)

          reader = EVALUATE.call(klass, "-> do #{name}; rescue ::NameError; end")
          reader if reader.call.equal?(found)
        end
      end
    end
  end
end
