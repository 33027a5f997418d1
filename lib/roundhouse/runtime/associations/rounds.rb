# frozen_string_literal: true

require_relative "batches"

module Roundhouse
  module Runtime
    module Associations
      # The order of a preload's queries. A loader waits while another branch may still come to its table, as on stock Rails,
      # but a branch of direct associations with nothing below it is not asked, since it can hold none back.
      module Rounds
        BRANCH = "#{Batches::PRELOADER}::Branch".freeze #: String

        module Batch
          #: () -> nil
          def call
            return _roundhouse_stock_call unless PATH.active? && @available_records.empty?

            branches = @preloaders.flat_map(&:branches)
            until branches.empty?
              loaders = []
              branches.each { |branch| Rounds.add_runnable(loaders, branch) }
              loaders.each { |loader| loader.associate_records_from_unscoped(nil) unless LOADER.covers?(loader) }
              unless loaders.empty?
                due = Rounds.due(loaders, branches)
                group_and_load_similar(due)
                due.each(&:run)
              end
              branches = Rounds.after(branches)
            end
          end
        end

        PATH = Linker::FastPath.new(:preload_rounds) #: Linker::FastPath
        PATH.replaces "#{Batches::PRELOADER}::Batch", with: Batch

        PLAIN = PATH.guard({BRANCH => %i[runnable_loaders future_classes immediate_future_classes done?]}) #: Linker::Guard
        LOADER = PATH.guard({Batches::LOADER => %i[associate_records_from_unscoped]}) #: Linker::Guard
        DIRECT = PATH.guard({Batches::LOADER => %i[runnable_loaders future_classes]}) #: Linker::Guard

        # Making a branch's loaders runs its scopes, so no branch is asked before Rails would ask it.
        #: (Array[untyped], untyped) -> void
        def self.add_runnable(loaders, branch)
          return loaders.concat(branch.runnable_loaders) unless direct?(branch)

          branch.loaders.each { |loader| loaders << loader unless loader.run? }
        end

        # Those that need not wait, or all of them if each must.
        #: (Array[untyped], Array[untyped]) -> Array[untyped]
        def self.due(loaders, branches)
          later = []
          branches.each do |branch|
            later.concat(branch.future_classes - branch.runnable_loaders.map(&:klass)) unless branch.children.empty? && direct?(branch)
          end
          return loaders if later.empty?

          tables = later.map!(&:table_name)
          due = loaders.reject { |loader| tables.include?(loader.table_name) }
          due.empty? ? loaders : due
        end

        # The branches that have more to do, and then the children of the others.
        #: (Array[untyped]) -> Array[untyped]
        def self.after(branches)
          waiting, below = [], []
          branches.each { |branch| branch.done? ? below.concat(branch.children) : waiting << branch }
          waiting.concat(below)
        end

        #: (untyped) -> bool
        def self.direct?(branch) = PLAIN.covers?(branch) && DIRECT.covers_all?(branch.loaders)
        private_class_method :direct?
      end
    end
  end
end
