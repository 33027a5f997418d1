# frozen_string_literal: true

require_relative "details_tree"

module Roundhouse
  module Runtime
    # The key for a lookup's locales, formats, variants and handlers. Layouts and Jbuilder's partials ask for one each time.
    module DetailsKeys
      module DetailsKey
        #: (untyped) -> untyped
        def details_cache_key(details)
          return _roundhouse_stock_details_cache_key(details) unless PATH.active? && details.instance_of?(Hash)

          key = DetailsKeys.tree.fetch(details) { _roundhouse_stock_details_cache_key(details) }
          PATH.verified(key) { _roundhouse_stock_details_cache_key(details) }
        end

        #: () -> untyped
        def clear
          _roundhouse_stock_clear
        ensure
          DetailsKeys.forget
        end
      end

      PATH = Linker::FastPath.new(:details_keys) #: Linker::FastPath
      PATH.replaces "ActionView::LookupContext::DetailsKey.", with: DetailsKey
      PATH.on_change { forget }

      #: () -> DetailsTree
      def self.tree = @tree

      #: () -> void
      def self.forget
        @tree = DetailsTree.new
      end

      forget
    end
  end
end
