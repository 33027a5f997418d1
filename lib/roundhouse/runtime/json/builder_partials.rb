# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Json
      # Jbuilder's collections of partials, without an iterator that wraps Rails' own.
      module BuilderPartials
        module CollectionRenderer
          private

          # One hash of locals serves the whole collection, as in Rails.
          #: (untyped, untyped, untyped, untyped) -> Array[untyped]
          def collection_with_template(view, template, layout, collection)
            return _roundhouse_stock_collection_with_template(view, template, layout, collection) unless template && !layout && PATH.active?

            locals, rendered = @locals, []
            iteration = ::ActionView::PartialIteration.new(collection.size)
            collection.each_with_info do |item, (_, variable, counter_variable, iteration_variable)|
              @scope.call do
                index = iteration.index
                locals[variable] = item
                locals[counter_variable] = index
                locals[iteration_variable] = iteration
                content = template.render(view, locals, implicit_locals: [counter_variable, iteration_variable])
                iteration.iterate!
                rendered << build_rendered_template(content, template)
              end
            end
            rendered
          end
        end

        PATH = Linker::FastPath.new(:jbuilder_partials) #: Linker::FastPath
        PATH.replaces "Jbuilder::CollectionRenderer", with: CollectionRenderer
        PATH.assumptions.skips "ActionView::CollectionRenderer", :collection_with_template
        PATH.assumptions.skips "Jbuilder::CollectionRenderer::ScopedIterator", :initialize, :each_with_info
        watching = {"Jbuilder::CollectionRenderer" => %i[collection_with_template]}
        PATH.assumptions.expects("Jbuilder leaves each item of a collection to Rails", watching:) do
          (::Jbuilder::CollectionRenderer.ancestors - ::ActionView::CollectionRenderer.ancestors).one? do |mod|
            mod.method_defined?(:collection_with_template, false) || mod.private_method_defined?(:collection_with_template, false)
          end
        end
      end
    end
  end
end
