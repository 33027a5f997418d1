# frozen_string_literal: true

require_relative "readers"

module Roundhouse
  module Runtime
    module Associations
      # The preloader's rounds, where no two associations can share a query. Rails hashes each one's scope to find that out,
      # and then asks for each record's key and association several times.
      module Batches
        PRELOADER = "ActiveRecord::Associations::Preloader"
        LOADER = "#{PRELOADER}::Association".freeze #: String
        NOTHING = [].freeze

        module Batch
          #: () -> nil
          def call
            branches = @preloaders.flat_map(&:branches) if BATCH.covers?(self) && @available_records.empty?
            return _roundhouse_stock_call unless branches&.all? { |branch| BRANCH.covers?(branch) && branch.children.empty? }

            # Making a branch's loaders runs its scopes, so no branch is asked before Rails would ask it.
            return _roundhouse_stock_call unless branches.all? { |branch| branch.loaders.all? { |loader| DIRECT.covers?(loader) && !loader.run? } }

            # With no children and no through associations, nothing is worth waiting for.
            group_and_load_similar(branches.flat_map(&:loaders))
            nil
          end

          private

          #: (Array[untyped]) -> void
          def group_and_load_similar(loaders)
            direct = loaders.grep_v(::ActiveRecord::Associations::Preloader::ThroughAssociation)
            return _roundhouse_stock_group_and_load_similar(loaders) unless BATCH.covers?(self) && DIRECT.covers_all?(direct)

            queries = direct.map(&:loader_query)
            return _roundhouse_stock_group_and_load_similar(loaders) unless QUERY.covers_all?(queries) && Batches.apart?(queries)

            queries.each { |query| Batches.serialize_values(query.scope) }
            queries.each_with_index { |query, index| direct[index]._roundhouse_load_alone(query) }
          end
        end

        module Loader
          #: (untyped) -> void
          def _roundhouse_load_alone(query)
            groups, column, name = owners_by_key, association_key_name, reflection.name
            return query.load_records_in_batch([self]) if @run || groups.empty? || !(String === column) || key_conversion_required?

            keys, loaded = Batches.divide(groups, name)
            found = query.load_records_for_keys(keys) do |record|
              owners = groups[Records::Readers.read(record, column)]
              Readers.of(owners[0], name).set_inverse_instance(record) if owners
            end
            many = reflection.collection?
            @records_by_owner = {}.compare_by_identity
            @preloaded_records = Batches.deal(found + loaded, groups, column, many, @records_by_owner)
            @run = true
            Batches.associate(@owners, name, many, @records_by_owner) if @associate
          end
        end

        PATH = Linker::FastPath.new(:preload_batches) #: Linker::FastPath
        PATH.replaces "#{PRELOADER}::Batch", with: Batch
        PATH.replaces LOADER, with: Loader
        PATH.assumptions.skips "#{LOADER}::LoaderRecords", :initialize, :records, :populate_keys_to_load_and_already_loaded_records, :load_records,
          :already_loaded_records

        BATCH = PATH.guard({"#{PRELOADER}::Batch" => %i[call group_and_load_similar]}) #: Linker::Guard
        BRANCH = PATH.guard({"#{PRELOADER}::Branch" => %i[runnable_loaders future_classes immediate_future_classes done?]}) #: Linker::Guard
        QUERY = PATH.guard({"#{LOADER}::LoaderQuery" => %i[eql? hash records_for load_records_in_batch]}) #: Linker::Guard
        DIRECT = PATH.guard({
          LOADER => %i[runnable_loaders future_classes associate_records_from_unscoped loader_query run records_by_owner load_records set_inverse
            loaded? target_for derive_key convert_key associate_records_to_owner]
        }) #: Linker::Guard

        # Scopes are compared only if two of them are on one table.
        #: (Array[untyped]) -> bool
        def self.apart?(queries) = queries.size < 2 || queries.map { |query| query.scope.table_name }.uniq!.nil? || queries.uniq.size == queries.size

        # A round of one loader.
        #: (untyped) -> void
        def self.run_alone(loader)
          query = loader.loader_query
          serialize_values(query.scope)
          QUERY.covers?(query) ? loader._roundhouse_load_alone(query) : query.load_records_in_batch([loader])
        end

        # Rails' hashing of a scope does so in passing, and raises for a value that its column cannot hold.
        #: (untyped) -> void
        def self.serialize_values(scope)
          scope.where_clause.hash unless scope.where_clause.empty?
          scope.having_clause.hash unless scope.having_clause.empty?
        end

        # The keys that must be looked up, and the records that some owner has already.
        #: (Hash[untyped, Array[untyped]], Symbol) -> [Set[untyped], Array[untyped]]
        def self.divide(groups, name)
          keys, loaded = Set.new, []
          groups.each_pair do |key, owners|
            owner = (owners.size == 1) ? owners[0] : owners.find { |other| Readers.of(other, name).loaded? }
            association = Readers.of(owner, name) if owner
            association&.loaded? ? loaded.concat(Array.wrap(association.target)) : keys << key
          end
          [keys, loaded]
        end

        # Lists each record under its owners, and returns those that any has taken.
        #: (Array[untyped], Hash[untyped, Array[untyped]], String, bool, Hash[untyped, Array[untyped]]) -> Array[untyped]
        def self.deal(records, groups, column, many, by_owner)
          records.select do |record|
            taken = false
            groups[Records::Readers.read(record, column)]&.each do |owner|
              list = by_owner[owner]
              if list.nil?
                taken = by_owner[owner] = [record]
              elsif many
                taken = list << record
              end
            end
            taken
          end
        end

        #: (Array[untyped], Symbol, bool, Hash[untyped, Array[untyped]]) -> void
        def self.associate(owners, name, many, by_owner)
          owners.each do |owner|
            association = Readers.of(owner, name)
            next if association.loaded?

            records = by_owner[owner]
            association.target = many ? with_unsaved(records, association.target) : records&.first
          end
        end

        #: (Array[untyped]?, Array[untyped]) -> Array[untyped]
        def self.with_unsaved(records, held)
          unsaved = held.empty? ? NOTHING : held.reject(&:persisted?)
          (records || NOTHING) + unsaved
        end
        private_class_method :with_unsaved
      end
    end
  end
end
