# frozen_string_literal: true

require_relative "views"

module Roundhouse
  module Runtime
    # `render` with locals, and `part`, call a compiled method. To find it, Roda builds two arrays, sorts one and hashes both.
    module RodaLocals
      module Finding
        private

        #: (untyped, untyped) -> untyped
        def _optimized_render_method_for_locals(template, locals)
          known = RodaLocals.known(self, template) if locals.instance_of?(Hash)
          names, method = known&.[](template)
          return method if names && RodaLocals.exactly?(names, locals)

          _roundhouse_stock__optimized_render_method_for_locals(template, locals).tap do |found|
            known[template] = [locals.keys, found] if found && known && known.size < RodaViews::LIMIT && locals.each_key.all?(Symbol)
          end
        end
      end

      PATH = Linker::FastPath.new(:roda_locals) #: Linker::FastPath
      PATH.replaces RodaViews::RENDER, with: Finding
      SCOPE = PATH.guard({RodaViews::RENDER => %i[render_opts _cached_template_method_lookup _cached_template_method_key]}) #: Linker::Guard
      PATH.on_change { @methods = {}.compare_by_identity }

      # For each template of the scope's app, the names of its last locals and their method.
      #: (untyped, untyped) -> Hash[String | Symbol, [Array[Symbol], untyped]]?
      def self.known(scope, template)
        @methods[scope.class] ||= {} if (template.instance_of?(String) || Symbol === template) && SCOPE.covers?(scope) && scope.class.frozen?
      end

      #: (Array[Symbol], Hash[untyped, untyped]) -> bool
      def self.exactly?(names, locals) = names.size == locals.size && names.all? { |name| locals.key?(name) }
    end
  end
end
