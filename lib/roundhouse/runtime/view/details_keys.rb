# frozen_string_literal: true

module Roundhouse
  module Runtime
    # The key for a lookup's locales, formats, variants and handlers. Layouts and Jbuilder's partials ask for one each time.
    module DetailsKeys
      # Formats, locales and variants can come from a request.
      LIMIT = 2048

      module DetailsKey
        #: (untyped) -> untyped
        def details_cache_key(details)
          return _roundhouse_stock_details_cache_key(details) unless PATH.active?

          key = DetailsKeys.fetch(details) { _roundhouse_stock_details_cache_key(details) }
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
      PATH.on_change do
        # `request.variant` is one.
        Native::Memo.use_list_class(::ActiveSupport::ArrayInquirer)
        forget
      end

      KEYS = PATH.guard({"ActionView::LookupContext::DetailsKey." => %i[details_cache_key]}) #: Linker::Guard

      # The block asks Rails.
      #: (untyped) { () -> untyped } -> untyped
      def self.fetch(details)
        keys = @keys
        keys[details] || yield.tap do |key|
          # Rails drops a format that it does not know, and that format may yet be registered.
          keys[details] = key if key && key.formats == details[:formats]
        end
      end

      #: () -> void
      def self.forget
        @keys = Native::Memo.new(LIMIT)
      end

      forget
    end
  end
end
