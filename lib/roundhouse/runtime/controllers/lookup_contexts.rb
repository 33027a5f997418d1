# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Controllers
      # The lookup context that each request starts with. Rails calls a proc for each detail, and finds I18n's settings three times.
      module LookupContexts
        CONTEXT = "ActionView::LookupContext"
        DETAILS = %i[locale formats variants handlers].freeze #: Array[Symbol]
        NO_FALLBACKS = [].freeze #: Array[Symbol]

        module LookupContext
          private

          #: (untyped, untyped) -> untyped
          def initialize_details(target, details)
            formats = ::ActionView::Base.default_formats if LookupContexts.defaults?(details)
            return _roundhouse_stock_initialize_details(target, details) unless formats

            target[:locale] = LookupContexts.locales
            target[:formats] = formats
            target[:variants] = []
            target[:handlers] = ::ActionView::Template::Handlers.extensions
            target
          end
        end

        PATH = Linker::FastPath.new(:lookup_contexts) #: Linker::FastPath
        PATH.replaces CONTEXT, with: LookupContext
        PATH.on_change { @procs = ::ActionView::LookupContext::Accessors::DEFAULT_PROCS.flatten }
        PATH.assumptions.skips "I18n.", :config, :locale, :default_locale
        DETAILS.each do |name|
          PATH.assumptions.inlines("#{CONTEXT}::Accessors", :"default_#{name}") { |accessors| accessors::DEFAULT_PROCS[name] }
        end

        # Whether each detail is left to the proc that Rails registered for it.
        #: (untyped) -> bool
        def self.defaults?(details)
          context = ::ActionView::LookupContext
          PATH.active? && details.instance_of?(Hash) && details.empty? && !details.default && !details.default_proc &&
            context.registered_details == DETAILS && Native.same_entries?(::ActionView::LookupContext::Accessors::DEFAULT_PROCS, @procs)
        end

        #: () -> Array[untyped]
        def self.locales
          config = ::I18n.config
          locale = config.locale
          fallbacks = ::I18n.respond_to?(:fallbacks) ? ::I18n.fallbacks[locale] : NO_FALLBACKS
          default = config.default_locale
          alone = default.equal?(locale) && fallbacks.instance_of?(Array) && (fallbacks.empty? || (fallbacks.size == 1 && locale.equal?(fallbacks[0])))
          alone ? [locale] : [locale].concat(fallbacks).push(default).uniq
        end
      end
    end
  end
end
