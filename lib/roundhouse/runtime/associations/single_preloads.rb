# frozen_string_literal: true

require_relative "batches"

module Roundhouse
  module Runtime
    module Associations
      # `includes(:comments)`: one direct association of one model. There is nothing to schedule, so its loader is made and run
      # without a preloader, a tree of branches or a batch.
      module SinglePreloads
        PRELOADER = Batches::PRELOADER

        module Relation
          #: (untyped) -> untyped
          def preload_associations(records)
            return _roundhouse_stock_preload_associations(records) if !PATH.active? || strict_loading_value

            all = eager_loading? ? preload_values : preload_values + includes_values
            all.each do |associations|
              loader = SinglePreloads.loader(records, associations) if Symbol === associations
              loader ? Batches.run_alone(loader) : ::ActiveRecord::Associations::Preloader.new(records:, associations:, scope: nil).call
            end
          end
        end

        PATH = Linker::FastPath.new(:single_preloads) #: Linker::FastPath
        PATH.replaces "ActiveRecord::Relation", with: Relation
        PATH.assumptions.tap do |assume|
          assume.skips "#{PRELOADER}.", :new
          assume.skips PRELOADER, :initialize, :call, :empty?, :branches, :loaders
          assume.skips "#{PRELOADER}::Batch", :initialize, :call, :group_and_load_similar
          assume.skips "#{PRELOADER}::Branch", :initialize, :build_children, :loaders, :grouped_records, :preloaders_for_reflection, :preloader_for,
            :source_records, :preloaded_records, :root?, :polymorphic?, :runnable_loaders, :future_classes, :immediate_future_classes, :done?
        end

        ASSOCIATION = PATH.guard({"ActiveRecord::Associations::Association" => %i[klass]}) #: Linker::Guard

        # Nil, before any scope has run, where only the preloader can say.
        #: (untyped, Symbol) -> untyped
        def self.loader(records, name)
          owners = (::ActiveRecord::Relation === records) ? records.records : records
          reflection = owners.first.class._reflect_on_association(name) if owners.instance_of?(Array) && Native.of_one_class?(owners)
          return if !reflection || reflection.options[:through] || reflection.options[:deprecated] || (reflection.scope && reflection.scope.arity != 0)

          association = owners.first.association(name)
          return unless ASSOCIATION.covers?(association)

          loader = ::ActiveRecord::Associations::Preloader::Association.new(association.klass, owners, reflection, nil, nil, true)
          loader if Batches::DIRECT.covers?(loader)
        end
      end
    end
  end
end
