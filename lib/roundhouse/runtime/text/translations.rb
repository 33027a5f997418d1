# frozen_string_literal: true

require_relative "interpolation"
require_relative "key_paths"

module Roundhouse
  module Runtime
    module Text
      # `I18n.translate` on the Simple backend, with scopes, defaults, fallbacks, plurals and interpolation.
      # Procs, links to other keys, missing keys and every other backend are refused, and run I18n's own.
      module Translations
        REFUSED = KeyPaths::UNKNOWN #: Object
        NO_DEFAULT = [].freeze #: Array[untyped]
        # `I18n.reserve_key` adds to these, and so changes which options are values.
        RESERVED_KEY_COUNT = 15

        module Base
          #: (?untyped, ?throw: untyped, ?raise: untyped, ?locale: untyped, **untyped) -> untyped
          def translate(key = nil, throw: false, raise: false, locale: nil, **options)
            found = equal?(::I18n) ? Translations.translate(key, locale, options) : REFUSED
            return _roundhouse_stock_translate(key, throw:, raise:, locale:, **options) if REFUSED.equal?(found)

            PATH.verified(found) { _roundhouse_stock_translate(key, throw:, raise:, locale:, **options) }
          end
          alias_method :t, :translate
        end

        PATH = Linker::FastPath.new(:translations) #: Linker::FastPath
        PATH.replaces "I18n::Base", with: Base
        PATH.on_change do
          KeyPaths.forget
          Interpolation::PIECES.clear
        end
        PATH.assumptions.tap do |assume|
          # I18n calls its own `translate` again for each default, so an override of that would see fewer calls.
          assume.skips "I18n.", :translate, :translate_key, :normalize_keys, :normalize_key, :default_separator,
            :enforce_available_locales!, :locale_available?, :interpolate, :interpolate_hash, :reserved_keys_pattern, :reserve_key
          assume.skips "I18n::Utils.", :except
          assume.skips "Concurrent::Hash", :[], :has_key?
          # These see each miss on the way to a default or a fallback.
          assume.skips "I18n.", :handle_exception
          assume.skips "I18n::MissingTranslation", :initialize
          assume.reads "I18n", :RESERVED_KEYS, :DEFAULT_INTERPOLATION_PATTERNS
          # A value that can be called is called.
          %w[String Symbol Integer Float NilClass ActiveSupport::SafeBuffer].each { |value| assume.skips value, :call }
          assume.skips "Symbol", :to_s
        end

        simple = {"I18n::Backend::Simple::Implementation" => %i[lookup translations initialized?]}
        base = %i[default resolve interpolate subtrees?]
        WITHOUT_FALLBACKS = PATH.guard({**simple, "I18n::Backend::Base" => base + %i[translate resolve_entry]}, singletons: true) #: Linker::Guard
        WITH_FALLBACKS = PATH.guard({
          **simple,
          "I18n::Backend::Base" => base,
          "I18n::Backend::Fallbacks" => %i[translate resolve_entry extract_non_symbol_default! on_fallback]
        }, singletons: true) #: Linker::Guard
        PATH.on_change { @straight_behind = {}.compare_by_identity }
        CHAINS = PATH.guard({"I18n::Locale::Fallbacks" => %i[[]]}) #: Linker::Guard
        ONE_OR_OTHER = PATH.guard({"I18n::Backend::Base" => %i[pluralize pluralization_key]}, singletons: true) #: Linker::Guard
        PLURAL_RULES = PATH.guard({"I18n::Backend::Pluralization" => %i[pluralize]}, singletons: true) #: Linker::Guard

        # What `I18n.translate(key, locale:, **options)` returns, or REFUSED.
        #: (untyped, untyped, Hash[untyped, untyped]) -> untyped
        def self.translate(key, locale, options)
          return resolve(key, locale, nil, NO_DEFAULT, nil) if options.empty?

          values = nil
          options.each_key do |name|
            case name
            when :default, :scope, :exception_handler, :fallback, :format, :object, :raise, :throw then next
            when :cascade, :deep_interpolation, :skip_interpolation, :fallback_in_progress,
              :fallback_original_locale, :resolve, :separator then return REFUSED
            else values = options
            end
          end
          resolve(key, locale, options[:scope], options.fetch(:default, NO_DEFAULT), values, options.fetch(:fallback, true))
        end

        # The same, for a caller that has the options apart. `values` are what is interpolated, `count` included.
        #: (untyped, untyped, untyped, untyped, Hash[untyped, untyped]?, ?boolish) -> untyped
        def self.resolve(key, locale, scope, default, values, fallback = true)
          config = ::I18n.config
          backend = config.backend
          falls_back = WITH_FALLBACKS.covers?(backend)
          return REFUSED unless simple?(backend, falls_back)

          locale ||= config.locale
          return REFUSED unless usual?(config, backend, locale) && default?(default)
          return REFUSED if values && values[:count] && !counts?(backend)

          entry = if falls_back && fallback
            find_in_chain(config, backend, locale, scope, key, default, values)
          else
            find(backend, locale, scope, key, default, values)
          end
          if entry.nil?
            return (REFUSED if key.nil?) if default.nil?

            entry = literal(default)
            return REFUSED if entry.nil? || (Hash === entry && values && values[:count])

            entry = entry.dup if String === entry
          end
          finish(entry, values, config)
        end

        # Two lookups in the current locale for the price of one: the text under one of `paths`, or else that under one of
        # `other_paths`, filled with `values`. Nil if there is neither, and REFUSED for anything but text.
        #: (Array[Array[Symbol]?], Array[Array[Symbol]?], Hash[Symbol, untyped]) -> untyped
        def self.either(paths, other_paths, values)
          config = ::I18n.config
          backend = config.backend
          falls_back = WITH_FALLBACKS.covers?(backend)
          return REFUSED unless simple?(backend, falls_back) && counts?(backend) && usual?(config, backend, locale = config.locale)

          chain = falls_back ? available_chain(config, locale) : [locale]
          return REFUSED unless chain

          tree = backend.translations
          first = KeyPaths.first_in_chain(tree, chain, paths)
          entry = first.nil? ? KeyPaths.first_in_chain(tree, chain, other_paths) : first
          return if entry.nil?

          (String === entry) ? finish(entry.dup, (values unless first), config) : REFUSED
        end

        # Nil unless every fallback is available.
        #: (untyped, untyped) -> Array[untyped]?
        def self.available_chain(config, locale)
          chains = ::I18n.fallbacks
          return unless CHAINS.covers?(chains)

          chain = chains[locale]
          chain.each { |fallback| return nil unless fallback.equal?(locale) || available?(config, fallback) }
          chain unless chain.empty?
        end

        #: (untyped, bool) -> bool
        def self.simple?(backend, falls_back) = falls_back ? straight_behind_fallbacks?(backend) : WITHOUT_FALLBACKS.covers?(backend)

        #: (untyped) -> bool
        def self.counts?(backend) = ONE_OR_OTHER.covers?(backend) || PLURAL_RULES.covers?(backend)

        #: (untyped, untyped, untyped) -> bool
        def self.usual?(config, backend, locale)
          Text.name?(locale) && backend.initialized? && config.default_separator == "." &&
            ::I18n::RESERVED_KEYS.size == RESERVED_KEY_COUNT && available?(config, locale)
        end

        #: (untyped, untyped) -> bool
        def self.available?(config, locale) = !config.enforce_available_locales || config.available_locales_set.include?(locale)

        # A module such as Cache may have been included before Fallbacks, where only its `super` finds it.
        #: (untyped) -> bool
        def self.straight_behind_fallbacks?(backend)
          verdicts, klass = @straight_behind, Native.class_of(backend)
          verdicts.fetch(klass) { verdicts[klass] = klass.instance_method(:translate).super_method&.owner.equal?(::I18n::Backend::Base) }
        end

        # Nested lists, and nil or false in a list, mean one thing with fallbacks and another without.
        #: (untyped) -> bool
        def self.default?(default)
          return default.all? { |item| single_default?(item) } if Native.class_of(default).equal?(::Array)

          default.nil? || single_default?(default)
        end

        #: (untyped) -> bool
        def self.single_default?(item) = Symbol === item || Integer === item || String === item || Native.class_of(item).equal?(::Hash)

        # The first default that is not a key. It applies once every locale has been tried.
        #: (untyped) -> untyped
        def self.literal(default)
          return (default unless Symbol === default) unless Array === default

          index = 0
          index += 1 while Symbol === default[index]
          default[index]
        end

        #: (untyped, untyped, untyped, untyped, untyped, untyped, untyped) -> untyped
        def self.find_in_chain(config, backend, locale, scope, key, default, values)
          chains = ::I18n.fallbacks
          return REFUSED unless CHAINS.covers?(chains)

          chain = chains[locale]
          index = 0
          while index < chain.size
            fallback = chain[index]
            # I18n reads a locale that is not available, such as the `de` of `de-AT`, but tries no default key in it.
            available = fallback.equal?(locale) || available?(config, fallback)
            entry = find(backend, fallback, scope, key, available ? default : nil, values, available)
            return entry unless entry.nil?

            index += 1
          end
          # With no locale to read, the key and scope have not been looked at.
          REFUSED if index == 0
        end

        # The entry for the key in one locale, or else for the first default key that has one.
        #: (untyped, untyped, untyped, untyped, untyped, untyped, ?bool) -> untyped
        def self.find(backend, locale, scope, key, default, values, available = true)
          entry = KeyPaths.first_entry(backend.translations, locale, KeyPaths.of(scope, key, default))
          return entry.dup if String === entry

          count = values && values[:count]
          return entry unless count && Hash === entry

          form = (plural(backend, locale, entry, count, available) if Integer === count || Float === count) or return REFUSED
          # I18n copies an entry before it picks the form, so the key's own form is the tree's string, often frozen.
          KeyPaths.first_entry(backend.translations, locale, KeyPaths.of(scope, key, nil)).nil? ? form.dup : form
        end

        #: (untyped, untyped, Hash[untyped, untyped], Integer | Float, bool) -> String?
        def self.plural(backend, locale, forms, count, available)
          if ONE_OR_OTHER.covers?(backend)
            name = (count == 1) ? :one : :other
            form = forms.fetch((count == 0 && forms.key?(:zero)) ? :zero : name, nil)
          elsif available
            form = backend.pluralize(locale, forms, count)
          end
          form if String === form
        end

        #: (untyped, Hash[untyped, untyped]?, untyped) -> untyped
        def self.finish(entry, values, config)
          case entry
          when String then Interpolation.fill(entry, values, config) || REFUSED
          when Integer, Float, Hash, true, false then entry
          when Array then values ? REFUSED : entry
          else REFUSED
          end
        end
        private_class_method :available_chain, :simple?, :counts?, :usual?, :available?, :straight_behind_fallbacks?, :default?, :single_default?, :literal,
          :find_in_chain, :find, :plural, :finish
      end
    end
  end
end
