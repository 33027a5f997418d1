# frozen_string_literal: true

module Roundhouse
  module Runtime
    # A controller sets its lookup context's formats for each request, and again for each `respond_to` and template.
    module LookupContexts
      # Alone, it falls back to HTML.
      SCRIPT = %i[js].freeze #: Array[Symbol]

      module LookupContext
        #: (untyped) -> void
        def formats=(formats)
          distinct = formats.uniq if formats.instance_of?(Array) && LOOKUP.covers?(self)
          if distinct && !distinct.empty? && distinct != SCRIPT && ::ActionView::Template::Types.valid_symbols?(distinct)
            _set_detail(:formats, distinct) unless distinct == @details[:formats]
          else
            __send__(:_roundhouse_stock_formats=, formats)
          end
        end
      end

      PATH = Linker::FastPath.new(:lookup_contexts) #: Linker::FastPath
      PATH.replaces "ActionView::LookupContext", with: LookupContext

      LOOKUP = PATH.guard({}, chains: {"formats=": %w[ActionView::LookupContext ActionView::LookupContext::Accessors]}) #: Linker::Guard
    end
  end
end
