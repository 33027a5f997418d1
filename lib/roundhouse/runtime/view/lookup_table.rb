# frozen_string_literal: true

module Roundhouse
  module Runtime
    # The answers to lookups in one list of view paths.
    #
    # Threads share it without a lock: each step is one operation on a hash or array, and a lost write is only a miss.
    class LookupTable
      # @rbs @answers: Hash[untyped, Hash[String | Symbol, Hash[untyped, Array[Answer]]]]
      # @rbs @size: Integer

      # Names and locals can come from a request, so the table stops growing here.
      LIMIT = 20_000
      LIMIT_FOR_ONE_NAME = 32

      class Answer
        # @rbs @prefixes: Array[String | Symbol]?
        # @rbs @partial: untyped
        # @rbs @keys: Array[String | Symbol]

        attr_reader :templates #: Array[untyped]

        #: (untyped, untyped, Array[untyped], Array[untyped]) -> void
        def initialize(prefixes, partial, keys, templates)
          @prefixes = prefixes&.map(&:dup)
          @partial = partial
          @keys = keys.map(&:dup)
          @templates = templates.freeze
        end

        #: (untyped, untyped, Array[untyped]) -> bool
        def to?(prefixes, partial, keys) = @partial == partial && same?(@keys, keys) && same?(@prefixes, prefixes)

        private

        # `Array#==` guards against cycles, which costs more than comparing these short lists.
        #: (untyped, untyped) -> bool
        def same?(kept, given)
          return kept.equal?(given) unless kept && given

          index = kept.size
          return false unless index == given.size

          true while (index -= 1) >= 0 && kept[index] == given[index]
          index < 0
        end
      end

      #: () -> void
      def initialize
        @answers = {}.compare_by_identity
        @size = 0
      end

      # `details` is Rails' interned key for formats, locale, variants and handlers.
      #: (untyped, untyped, untyped, untyped, untyped) { () -> Array[untyped] } -> Array[untyped]?
      def fetch(details, name, prefixes, partial, keys)
        return unless plain?(name) && Array === keys
        return unless prefixes.nil? || Array === prefixes

        answers = @answers[details]&.[](name)&.[](prefixes&.first)
        answers&.each { |answer| return answer.templates if answer.to?(prefixes, partial, keys) }
        return if @size >= LIMIT || (answers && answers.size >= LIMIT_FOR_ONE_NAME)
        return unless [*prefixes, *keys].all? { |word| plain?(word) }

        answer = Answer.new(prefixes, partial, keys, yield)
        (((@answers[details] ||= {})[name] ||= {})[prefixes&.first] ||= []) << answer
        @size += 1
        answer.templates
      end

      private

      # Any other object may give a different text each time that Rails asks.
      #: (untyped) -> bool
      def plain?(word) = word.instance_of?(String) || Symbol === word
    end
  end
end
