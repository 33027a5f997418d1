# frozen_string_literal: true

require_relative "details_keys"

module Roundhouse
  module Runtime
    module Json
      # Jbuilder's partials and collections. Each names `handlers:`, so Rails would hash all of the lookup's details again for it.
      module BuilderPartials
        module ViewPaths
          private

          #: (untyped) -> untyped
          def detail_args_for(options)
            return _roundhouse_stock_detail_args_for(options) unless options.size == 1 && options.key?(:handlers) && @cache && PATH.active?

            details = @details.merge(options)
            [details, PATH.verified(BuilderPartials.keys.fetch(details)) { _roundhouse_stock_detail_args_for(options).last }]
          end
        end

        module DetailsKey
          #: () -> untyped
          def clear
            _roundhouse_stock_clear
          ensure
            BuilderPartials.forget
          end
        end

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
        PATH.replaces "ActionView::LookupContext::ViewPaths", with: ViewPaths
        PATH.replaces "ActionView::LookupContext::DetailsKey.", with: DetailsKey
        PATH.replaces "Jbuilder::CollectionRenderer", with: CollectionRenderer
        PATH.on_change { forget }
        PATH.assumptions.skips "ActionView::LookupContext::DetailsKey.", :details_cache_key
        PATH.assumptions.skips "ActionView::CollectionRenderer", :collection_with_template
        PATH.assumptions.skips "Jbuilder::CollectionRenderer::ScopedIterator", :initialize, :each_with_info
        watching = {"Jbuilder::CollectionRenderer" => %i[collection_with_template]}
        PATH.assumptions.expects("Jbuilder leaves each item of a collection to Rails", watching:) do
          (::Jbuilder::CollectionRenderer.ancestors - ::ActionView::CollectionRenderer.ancestors).one? do |mod|
            mod.method_defined?(:collection_with_template, false) || mod.private_method_defined?(:collection_with_template, false)
          end
        end

        #: () -> DetailsKeys
        def self.keys = @keys

        #: () -> void
        def self.forget
          @keys = DetailsKeys.new
        end

        forget
      end
    end
  end
end
