# frozen_string_literal: true

require_relative "../shared/table"

module Roundhouse
  module Runtime
    module Text
      # One inflection's results. The rules are public arrays and hashes that apps edit directly,
      # so each call compares them with the copies that the results were made under.
      class WordMemo
        # @rbs @path: Linker::FastPath
        # @rbs @editions: Hash[untyped, Edition]

        # Equal ASCII strings are one hash key whatever their encodings, but a result takes its word's encoding.
        # @rbs skip
        Edition = Data.define(:rules, :other_rules, :utf8, :ascii)
        LONGEST = 80
        OWNERS = 64

        #: (untyped) -> bool
        def self.word?(word)
          return word.length <= LONGEST if Symbol === word
          return false unless Native.class_of(word).equal?(::String) && word.bytesize <= LONGEST

          encoding = word.encoding
          encoding.equal?(::Encoding::UTF_8) || encoding.equal?(::Encoding::US_ASCII)
        end

        #: (Linker::FastPath) -> void
        def initialize(path)
          @path = path
          clear
        end

        # A fresh string, equal to the block's. Results are kept apart for each `owner`, such as a locale's set of inflections.
        #: (String | Symbol, untyped, untyped, untyped) { () -> String } -> String
        def fetch(word, rules, other_rules, owner, &)
          edition = @editions[owner]
          edition = revise(owner, rules, other_rules) unless edition && current?(edition, rules, other_rules)
          table = word.encoding.equal?(::Encoding::UTF_8) ? edition.utf8 : edition.ascii
          known = table[word]
          return @path.verified(+known, &) if known

          result = yield
          # Another thread may have changed a rule meanwhile.
          table.store(word, result.dup.freeze) if current?(edition, rules, other_rules)
          result
        end

        #: () -> void
        def clear
          @editions = {}.compare_by_identity
        end

        private

        #: (Edition, untyped, untyped) -> bool
        def current?(edition, rules, other_rules) = edition.rules == rules && edition.other_rules == other_rules

        #: (untyped, untyped, untyped) -> Edition
        def revise(owner, rules, other_rules)
          clear if @editions.size >= OWNERS
          @editions[owner] = Edition.new(copy(rules), copy(other_rules), Table.new, Table.new)
        end

        #: (untyped) -> untyped
        def copy(rules) = rules.frozen? ? rules : rules.dup
      end
    end
  end
end
