# frozen_string_literal: true

require_relative "../../loader"

module Roundhouse
  module Runtime
    module Parameters
      # Covers the controllers in which a method of the app's, such as `article_params`, is still the one that the build read.
      class MethodGuard < Linker::Guard
        # @rbs @name: Symbol
        # @rbs @origin: [String, Integer]

        # `digest` is that of the file that defines it.
        #: (Linker::FastPath, Hash[String, Array[Symbol]], Symbol, String, Integer) -> void
        def initialize(path, guarded, name, digest, line)
          super(path, guarded, singletons: false)
          @name = name
          @origin = [digest, line]
          @names += [name]
        end

        private

        #: (Class) -> Symbol?
        def overridden_in(klass)
          method = Linker::Definition.reached(klass, @name)
          file, line = method&.source_location
          (method&.original_name == @name && @origin == [Loader.key_of(file), line]) ? super : @name
        end
      end
    end
  end
end
