# frozen_string_literal: true

require_relative "../../rails_version"
require_relative "word_memo"

module Roundhouse
  module Runtime
    module Text
      # Active Support's inflections. Rails' own runs once for each word, for as long as the rules that it read stay the same.
      module Inflections
        # Rails returns any other word faster than the rules can be looked up.
        NEEDS_UNDERSCORES = /[A-Z-]|::/ #: Regexp

        module Inflector
          #: (untyped, ?untyped) -> untyped
          def pluralize(word, locale = :en)
            return _roundhouse_stock_pluralize(word, locale) unless Inflections.serves?(self, word)

            rules = inflections(locale)
            uncountable = Inflections.uncountable(rules) or return _roundhouse_stock_pluralize(word, locale)
            PLURALS.fetch(word, rules.plurals, uncountable, rules) { _roundhouse_stock_pluralize(word, locale) }
          end

          #: (untyped, ?untyped) -> untyped
          def singularize(word, locale = :en)
            return _roundhouse_stock_singularize(word, locale) unless Inflections.serves?(self, word)

            rules = inflections(locale)
            uncountable = Inflections.uncountable(rules) or return _roundhouse_stock_singularize(word, locale)
            SINGULARS.fetch(word, rules.singulars, uncountable, rules) { _roundhouse_stock_singularize(word, locale) }
          end

          #: (untyped, ?untyped) -> untyped
          def camelize(term, uppercase_first_letter = true)
            return _roundhouse_stock_camelize(term, uppercase_first_letter) unless Inflections.serves?(self, term)

            rules = inflections
            memo = (uppercase_first_letter && uppercase_first_letter != :lower) ? UPPER_CAMEL : LOWER_CAMEL
            memo.fetch(term, rules.acronyms, rules.acronyms_camelize_regex, rules) { _roundhouse_stock_camelize(term, uppercase_first_letter) }
          end

          #: (untyped) -> untyped
          def underscore(camel_cased_word)
            return _roundhouse_stock_underscore(camel_cased_word) unless Inflections.serves?(self, camel_cased_word)
            return camel_cased_word.to_s.dup unless NEEDS_UNDERSCORES.match?(camel_cased_word)

            rules = inflections
            UNDERSCORED.fetch(camel_cased_word, rules.acronyms_underscore_regex, nil, rules) { _roundhouse_stock_underscore(camel_cased_word) }
          end

          #: (untyped, ?capitalize: untyped, ?keep_id_suffix: untyped) -> untyped
          def humanize(word, capitalize: true, keep_id_suffix: false)
            return _roundhouse_stock_humanize(word, capitalize:, keep_id_suffix:) unless Inflections.serves?(self, word)

            rules = inflections
            memo = HUMANIZED[(capitalize ? 0 : 2) + (keep_id_suffix ? 1 : 0)]
            memo.fetch(word, rules.humans, rules.acronyms, rules) { _roundhouse_stock_humanize(word, capitalize:, keep_id_suffix:) }
          end

          #: (untyped, ?keep_id_suffix: untyped) -> untyped
          def titleize(word, keep_id_suffix: false)
            return _roundhouse_stock_titleize(word, keep_id_suffix:) unless Inflections.serves?(self, word) && TITLE_STEPS.covers?(self)

            rules = inflections
            memo = keep_id_suffix ? TITLES_WITH_ID : TITLES
            memo.fetch(word, rules.humans, rules.acronyms, rules.acronyms_underscore_regex) { _roundhouse_stock_titleize(word, keep_id_suffix:) }
          end

          # Its words are often users' text, so none is remembered.
          #: (untyped, ?separator: untyped, ?preserve_case: untyped, ?locale: untyped) -> untyped
          def parameterize(text, separator: "-", preserve_case: false, locale: nil)
            slug = Inflections.slug(text) if separator == "-" && !preserve_case && SLUG_STEPS.covers?(self)
            PATH.verified(slug) { _roundhouse_stock_parameterize(text, locale:) } || _roundhouse_stock_parameterize(text, separator:, preserve_case:, locale:)
          end
        end

        PATH = Linker::FastPath.new(:inflections) #: Linker::FastPath
        PATH.replaces "ActiveSupport::Inflector", with: Inflector
        PATH.assumptions.skips "ActiveSupport::Inflector.", :apply_inflections, :inflections
        PATH.assumptions.skips "ActiveSupport::Inflector::Inflections::Uncountables", :uncountable?
        TITLE_STEPS = PATH.guard({"ActiveSupport::Inflector" => %i[humanize underscore]}) #: Linker::Guard
        SLUG_STEPS = PATH.guard({"ActiveSupport::Inflector" => %i[transliterate]}) #: Linker::Guard

        PLURALS = WordMemo.new(PATH) #: WordMemo
        SINGULARS = WordMemo.new(PATH) #: WordMemo
        UPPER_CAMEL = WordMemo.new(PATH) #: WordMemo
        LOWER_CAMEL = WordMemo.new(PATH) #: WordMemo
        UNDERSCORED = WordMemo.new(PATH) #: WordMemo
        TITLES = WordMemo.new(PATH) #: WordMemo
        TITLES_WITH_ID = WordMemo.new(PATH) #: WordMemo
        HUMANIZED = Array.new(4) { WordMemo.new(PATH) }.freeze #: Array[WordMemo]
        PATH.on_change do
          @matcher = RailsVersion.uncountables_matcher
          [PLURALS, SINGULARS, UPPER_CAMEL, LOWER_CAMEL, UNDERSCORED, TITLES, TITLES_WITH_ID, *HUMANIZED].each(&:clear)
        end

        # A class that includes the inflector may have helpers of its own.
        #: (untyped, untyped) -> bool
        def self.serves?(inflector, word) = PATH.active? && inflector.equal?(::ActiveSupport::Inflector) && WordMemo.word?(word)

        # Nil for text that needs transliterating.
        #: (untyped) -> String?
        def self.slug(text)
          return unless text.instance_of?(String) && text.encoding == Encoding::UTF_8 && text.ascii_only?

          text.downcase.tr_s("^a-z0-9_", "-").delete_prefix("-").delete_suffix("-")
        end

        # What decides that a word is uncountable. The list of words does not: `pop` changes it to no effect.
        # Nil after a change, until Rails has next used the list.
        #: (untyped) -> untyped
        def self.uncountable(rules) = rules.uncountables.instance_variable_get(@matcher)
      end
    end
  end
end
