# frozen_string_literal: true

require_relative "description"

module Roundhouse
  module Compare
    # Gives every Active Support cache store an empty memory of its own in place of its back end.
    # Swapping `Rails.cache` would miss the stores that controllers, sessions and rate limits hold.
    class PrivateCache
      # @rbs @journal: Journal
      # @rbs @memories: untyped
      # @rbs @covered: Set[untyped]

      # Active Support's own versions call the single-entry methods; a store's go to its server.
      BATCH_METHODS = %i[read_multi_entries write_multi_entries delete_multi_entries].freeze
      OBJECT_DEPTH = 4

      #: (Journal) -> void
      def initialize(journal)
        @journal = journal
        # Weak, or a store made for each request would show up as memory in `bench`.
        @memories = ObjectSpace::WeakKeyMap.new
        @covered = Set.new
      end

      #: (Patches) -> void
      def install(patches)
        base = ::ActiveSupport::Cache::Store
        descendants(base).each { |store_class| cover(store_class, patches) }

        # A store's class may be loaded later, by an initializer or a request.
        create = patches.replace(base.singleton_class, :new) do |store_class, *arguments, **options, &block|
          cover(store_class, patches)
          create.bind_call(store_class, *arguments, **options, &block)
        end
      end

      private

      #: (untyped, Patches) -> void
      def cover(store_class, patches)
        base = ::ActiveSupport::Cache::Store
        return if store_class == base || !@covered.add?(store_class)

        cover_entries(store_class, patches)
        cover_commands(store_class, patches)
        BATCH_METHODS.each do |name|
          one_by_one = base.instance_method(name)
          patches.replace(store_class, name) { |store, batch, options| one_by_one.bind_call(store, batch, **options.to_h) }
        end
      end

      #: (untyped, Patches) -> void
      def cover_entries(store_class, patches)
        patches.replace(store_class, :read_entry) { |store, key| read(store, key) }
        patches.replace(store_class, :delete_entry) { |store, key| delete(store, key) }
        patches.replace(store_class, :write_entry) do |store, key, entry, options|
          write(store, key, entry, unless_exist: options&.dig(:unless_exist))
        end
      end

      #: (untyped, Patches) -> void
      def cover_commands(store_class, patches)
        patches.replace(store_class, :cleanup) { nil }
        patches.replace(store_class, :clear) { |store| delete_matched(store, //) }
        patches.replace(store_class, :delete_matched) do |store, pattern, options|
          namespacing = pattern.is_a?(Regexp) ? :key_matcher : :namespace_key
          delete_matched(store, store.send(namespacing, pattern, store.send(:merged_options, options)))
        end
        {increment: 1, decrement: -1}.each do |name, sign|
          patches.replace(store_class, name) do |store, key, *rest|
            options = store.send(:merged_options, rest.grep(Hash).first)
            amount = rest.grep(Integer).first || 1 #: Integer
            add(store, store.send(:normalize_key, key, options), sign * amount, options[:expires_in])
          end
        end
      end

      #: (untyped, String) -> untyped
      def read(store, key)
        entry = entry_in(store, key)
        @journal.record(:cache) { "read #{key} (#{entry ? "hit" : "miss"})" }
        entry
      end

      #: (untyped, String, untyped, ?unless_exist: boolish) -> bool
      def write(store, key, entry, unless_exist: false)
        return false if unless_exist && live_entry_in(store, key)

        @journal.record(:cache) do
          "write #{key} (version #{entry.version.inspect}, expires #{entry.expires_at.inspect})\n" \
            "#{Description.of(entry.value, depth: OBJECT_DEPTH)}"
        end
        forgetful = store.is_a?(::ActiveSupport::Cache::NullStore)
        memory(store)[key] = [Marshal.dump(entry.value), entry.version, entry.expires_at] unless forgetful
        true
      end

      #: (untyped, String) -> bool
      def delete(store, key)
        @journal.record(:cache) { "delete #{key}" }
        !memory(store).delete(key).nil?
      end

      #: (untyped, Regexp | String) -> void
      def delete_matched(store, pattern)
        @journal.record(:cache) { "delete #{pattern.inspect}" }
        memory(store).delete_if { |key, _| pattern.is_a?(Regexp) ? pattern.match?(key) : File.fnmatch?(pattern, key) }
      end

      #: (untyped, String, Integer, untyped) -> Integer
      def add(store, key, amount, expires_in)
        old = live_entry_in(store, key)
        count = (old ? old.value.to_i : 0) + amount
        expiry = old ? {expires_at: old.expires_at} : {expires_in:}
        write(store, key, ::ActiveSupport::Cache::Entry.new(count, **expiry))
        count
      end

      #: (untyped) -> Array[untyped]
      def descendants(parent)
        parent.subclasses.flat_map { |child| [child, *descendants(child)] }
      end

      #: (untyped) -> Hash[String, untyped]
      def memory(store)
        @memories[store] ||= {}
      end

      #: (untyped, String) -> untyped
      def entry_in(store, key)
        dump, version, expires_at = memory(store)[key]
        ::ActiveSupport::Cache::Entry.new(Marshal.load(dump), version:, expires_at:) if dump
      end

      #: (untyped, String) -> untyped
      def live_entry_in(store, key)
        entry = entry_in(store, key)
        entry unless entry&.expired?
      end
    end
  end
end
