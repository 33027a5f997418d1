# frozen_string_literal: true

module Roundhouse
  module Runtime
    # A lookup context's locales, formats, variants and handlers. A controller makes one for each request, and sets its formats
    # again for each `respond_to` and template.
    module LookupContexts
      CONTEXT = "ActionView::LookupContext"
      DETAILS = %i[locale formats variants handlers].freeze #: Array[Symbol]

      module LookupContext
        #: (untyped) -> void
        def formats=(formats)
          distinct = formats.uniq if formats.instance_of?(Array) && LOOKUP.covers?(self)
          # JavaScript alone falls back to HTML.
          if distinct && (distinct.size > 1 || (distinct.size == 1 && !:js.equal?(distinct[0]))) && ::ActionView::Template::Types.valid_symbols?(distinct)
            _set_detail(:formats, distinct) unless Native.same_items?(distinct, @details[:formats])
          else
            __send__(:_roundhouse_stock_formats=, formats)
          end
        end

        private

        #: (untyped, untyped) -> untyped
        def initialize_details(target, given)
          return _roundhouse_stock_initialize_details(target, given) unless LookupContexts.usual_defaults?

          target[:locale] = given[:locale] || LookupContexts.locales
          target[:formats] = given[:formats] || ::ActionView::Base.default_formats || %i[html text js css xml json]
          target[:variants] = given[:variants] || []
          target[:handlers] = given[:handlers] || ::ActionView::Template::Handlers.extensions
          target
        end
      end

      PATH = Linker::FastPath.new(:lookup_contexts) #: Linker::FastPath
      PATH.replaces CONTEXT, with: LookupContext
      PATH.on_change { @defaults = ::ActionView::LookupContext::Accessors::DEFAULT_PROCS.slice(*DETAILS).flatten }
      PATH.assumptions.tap do |assume|
        DETAILS.each { |name| assume.inlines("#{CONTEXT}::Accessors", name) { |accessors| accessors::DEFAULT_PROCS[name] } }
        assume.skips "I18n.", :locale, :default_locale
      end

      LOOKUP = PATH.guard({}, chains: {"formats=": [CONTEXT, "#{CONTEXT}::Accessors"]}) #: Linker::Guard

      # False once the app has registered a detail of its own.
      #: () -> bool
      def self.usual_details? = Native.same_items?(::ActionView::LookupContext.registered_details, DETAILS)

      #: () -> bool
      def self.usual_defaults?
        PATH.active? && usual_details? && Native.same_entries?(::ActionView::LookupContext::Accessors::DEFAULT_PROCS, @defaults)
      end

      # The current locale, its fallbacks and the default locale, each once.
      #: () -> Array[untyped]
      def self.locales
        config = ::I18n.config
        locales = [config.locale]
        ::I18n.fallbacks[config.locale].each { |locale| locales << locale unless locales.include?(locale) } if ::I18n.respond_to?(:fallbacks)
        last = config.default_locale
        locales.include?(last) ? locales : locales << last
      end
    end
  end
end
