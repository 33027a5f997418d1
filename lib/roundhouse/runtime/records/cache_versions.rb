# frozen_string_literal: true

require_relative "../associations/checkouts"

module Roundhouse
  module Runtime
    module Records
      # A record's cache version. Rails takes a connection from the pool and returns it, only to ask for its time zone.
      module CacheVersions
        module Integration
          private

          #: (untyped) -> bool
          def can_use_fast_cache_version?(timestamp)
            adapter = CacheVersions.any_adapter(self.class) if PATH.active? && timestamp.is_a?(String) && cache_timestamp_format == :usec
            return _roundhouse_stock_can_use_fast_cache_version?(timestamp) unless adapter

            adapter.default_timezone == :utc && !updated_at_came_from_user?
          end
        end

        PATH = Linker::FastPath.new(:cache_versions) #: Linker::FastPath
        PATH.replaces "ActiveRecord::Integration", with: Integration
        PATH.assumptions.loads "ActiveRecord::ConnectionAdapters::AbstractAdapter"
        ADAPTER = PATH.guard({"ActiveRecord::ConnectionAdapters::AbstractAdapter" => %i[default_timezone]}) #: Linker::Guard

        # All of a pool's connections take their zone from one configuration.
        #: (untyped) -> untyped
        def self.any_adapter(model)
          adapter = Associations::Checkouts.unobserved_pool(model)&.instance_variable_get(:@connections)&.first
          adapter if adapter && ADAPTER.covers?(adapter)
        end
      end
    end
  end
end
