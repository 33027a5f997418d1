# frozen_string_literal: true

require_relative "readers"

module Roundhouse
  module Runtime
    module Associations
      # One query of a preload, from its owners' keys to their targets. Rails hashes each scope to find the associations that can
      # share a query, and then asks for each record's key and association several times.
      module Batches
        PRELOADER = "ActiveRecord::Associations::Preloader"
        LOADER = "#{PRELOADER}::Association".freeze #: String
        NOTHING = [].freeze

        module Batch
          private

          #: (Array[untyped]) -> void
          def group_and_load_similar(loaders)
            direct = loaders.grep_v(::ActiveRecord::Associations::Preloader::ThroughAssociation)
            return _roundhouse_stock_group_and_load_similar(loaders) unless PATH.active? && DIRECT.covers_all?(direct)

            queries = direct.map(&:loader_query)
            return _roundhouse_stock_group_and_load_similar(loaders) unless QUERY.covers_all?(queries) && Batches.apart?(queries)

            queries.each { |query| Batches.serialize_values(query.scope) }
            index = -1
            queries.each { |query| query.load_records_in_batch([direct[index += 1]]) }
          end
        end

        module Query
          #: (Array[untyped]) -> untyped
          def load_records_in_batch(loaders)
            unless QUERY.covers?(self) && DIRECT.covers_all?(loaders) && loaders.all?(&:_roundhouse_plain_keys?)
              return _roundhouse_stock_load_records_in_batch(loaders)
            end

            keys, loaded = Set.new, {}
            loaders.each { |loader| loader._roundhouse_divide(keys, loaded) }
            loaded.each_key { |key| keys.delete(key) }
            found = load_records_for_keys(keys) { |record| loaders.each { |loader| loader._roundhouse_set_inverse(record) } }
            records = found + loaded.values.flatten(1)
            loaders.each do |loader|
              loader._roundhouse_deal(records)
              loader.run
            end
          end
        end

        module Loader
          #: () -> untyped
          def run
            return _roundhouse_stock_run if @run || !@associate || !RUNNING.covers?(self)

            @run = true
            Batches.associate(@owners, @reflection.name, @reflection.collection?, records_by_owner)
            self
          end

          # Whether a key is one column, which is compared as it is read.
          #: () -> bool
          def _roundhouse_plain_keys? = (owners_by_key.empty? || !key_conversion_required?) && String === association_key_name

          # Sorts the keys into those that must be looked up, and those whose records some owner has already.
          #: (Set[untyped], Hash[untyped, Array[untyped]]) -> void
          def _roundhouse_divide(keys, loaded)
            name = @reflection.name
            owners_by_key.each_pair do |key, owners|
              index = 0
              index += 1 while (owner = owners[index]) && !Readers.of(owner, name).loaded?
              owner ? loaded[key] = Array.wrap(Readers.of(owner, name).target) : keys << key
            end
          end

          #: (untyped) -> void
          def _roundhouse_set_inverse(record)
            owners = owners_by_key[Records::Readers.read(record, association_key_name)]
            Readers.of(owners[0], @reflection.name).set_inverse_instance(record) if owners
          end

          # Lists each record under its owners, and keeps those that any has taken.
          #: (Array[untyped]) -> void
          def _roundhouse_deal(records)
            groups, column, many = owners_by_key, association_key_name, @reflection.collection?
            by_owner = @records_by_owner = {}.compare_by_identity
            @preloaded_records = records.select do |record|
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
        end

        module ThroughLoader
          #: () -> Hash[untyped, Array[untyped]]
          def records_by_owner
            known = @records_by_owner
            return known if known
            return _roundhouse_stock_records_by_owner if !RUNNING.covers?(self) || @reflection.options[:source_type]

            name, by_owner = @reflection.name, {}
            @owners.each do |owner|
              association = Readers.of(owner, name)
              by_owner[owner] = association.loaded? ? Array.wrap(association.target) : _roundhouse_sources_of(owner)
            end
            @records_by_owner = by_owner
          end

          private

          #: (untyped) -> Array[untyped]
          def _roundhouse_sources_of(owner)
            records = []
            through_records_by_owner[owner]&.each { |middle| records.concat(source_records_by_owner[middle] || NOTHING) }
            records.compact!
            ordered, distinct = @roundhouse_arrangement ||= [scope.order_values.any?, scope.distinct_value]
            records.sort_by! { |record| preload_index[record] } if ordered
            records.uniq! if distinct
            records
          end
        end

        PATH = Linker::FastPath.new(:preload_batches) #: Linker::FastPath
        PATH.replaces "#{PRELOADER}::Batch", with: Batch
        PATH.replaces "#{LOADER}::LoaderQuery", with: Query
        PATH.replaces LOADER, with: Loader
        PATH.replaces "#{PRELOADER}::ThroughAssociation", with: ThroughLoader
        PATH.assumptions.skips "#{LOADER}::LoaderRecords", :initialize, :records, :populate_keys_to_load_and_already_loaded_records, :load_records,
          :already_loaded_records

        QUERY = PATH.guard({"#{LOADER}::LoaderQuery" => %i[eql? hash records_for]}) #: Linker::Guard
        ASSOCIATING = %i[run? loaded? target_for associate_records_to_owner owners reflection].freeze
        RUNNING = PATH.guard({LOADER => ASSOCIATING}) #: Linker::Guard
        DIRECT = PATH.guard({
          LOADER => ASSOCIATING + %i[runnable_loaders future_classes associate_records_from_unscoped loader_query run records_by_owner load_records
            set_inverse derive_key convert_key]
        }) #: Linker::Guard

        # Scopes are compared only if two of them are on one table.
        #: (Array[untyped]) -> bool
        def self.apart?(queries) = queries.size < 2 || queries.map { |query| query.scope.table_name }.uniq!.nil? || queries.uniq.size == queries.size

        # A round of one loader.
        #: (untyped) -> void
        def self.run_alone(loader)
          query = loader.loader_query
          serialize_values(query.scope)
          query.load_records_in_batch([loader])
        end

        # Rails' hashing of a scope does so in passing, and raises for a value that its column cannot hold.
        #: (untyped) -> void
        def self.serialize_values(scope)
          values = Native.variable(scope, :@values)
          values[:where]&.hash
          values[:having]&.hash
        end

        #: (Array[untyped], Symbol, bool, Hash[untyped, Array[untyped]]) -> void
        def self.associate(owners, name, many, by_owner)
          owners.each do |owner|
            association = Readers.of(owner, name)
            next if association.loaded?

            records = by_owner[owner] || NOTHING
            association.target = many ? records + unsaved(association.target) : records.first
          end
        end

        #: (Array[untyped]) -> Array[untyped]
        def self.unsaved(records) = records.empty? ? NOTHING : records.reject(&:persisted?)
        private_class_method :unsaved
      end
    end
  end
end
