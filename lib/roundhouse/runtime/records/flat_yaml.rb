# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Records
      # A serialized column's YAML, where it is one hash or list of simple values, as settings mostly are. Psych builds a tree for it first.
      module FlatYaml
        CODER = "ActiveRecord::Coders::YAMLColumn::SafeCoder"
        WORD = %r{[A-Za-z][\w.@/-]*}
        VALUE = %r{#{WORD}(?: [\w.@/-]+)*|0|-?[1-9]\d*|'[ -&(-~]*'|!ruby/object:BigDecimal \d+:-?0\.\d+(?:e-?\d+)?}
        HASH = /\A---\n(?::?[A-Za-z]\w{0,99}:(?: #{VALUE}?)?\n)+\z/
        LIST = /\A---\n(?:- #{VALUE}\n)+\z/
        # YAML reads these in any case.
        KEYWORDS = {"true" => true, "yes" => true, "on" => true, "false" => false, "no" => false, "off" => false, "null" => nil}.freeze #: Hash[String, bool?]
        LONGEST = 4096
        # Digits and the minus sign come before it.
        LETTERS = "A".ord #: Integer

        module SafeCoder
          #: (untyped) -> untyped
          def load(payload)
            if PATH.active? && payload.instance_of?(String) && payload.bytesize <= LONGEST && payload.ascii_only?
              anything = @unsafe_load.nil? ? ::ActiveRecord.use_yaml_unsafe_load : @unsafe_load
              value = FlatYaml.read(payload) { |klass| anything || @permitted_classes.include?(klass) || ::ActiveRecord.yaml_column_permitted_classes.include?(klass) }
            end
            PATH.verified(value) { _roundhouse_stock_load(payload) } || _roundhouse_stock_load(payload)
          end
        end

        PATH = Linker::FastPath.new(:flat_yaml) #: Linker::FastPath
        PATH.assumptions.loads "ActiveRecord::Coders::YAMLColumn"
        PATH.replaces CODER, with: SafeCoder
        PATH.assumptions.expects("YAML is read by Psych's own methods", watching: {"Psych." => %i[safe_load unsafe_load]}) do
          %i[safe_load unsafe_load].all? { |name| ::YAML.method(name).source_location&.first&.end_with?("/psych.rb") }
        end

        # Nil for any other YAML. The block says whether a class is permitted.
        #: (String) { (Class) -> bool } -> untyped
        def self.read(text)
          return {} if text == "--- {}\n"
          return [] if text == "--- []\n"
          return if (text.include?("\n:") && !yield(Symbol)) || (text.include?("!ruby") && !(yield(::BigDecimal) && plain_tags?))

          text = text.dup.force_encoding(Encoding::UTF_8) unless text.encoding == Encoding::UTF_8
          return unless [nil, Encoding::UTF_8].include?(Encoding.default_internal)

          if HASH.match?(text)
            pairs = {}
            each_entry(text) { |start, finish| (colon = text.byteindex(":", start + 1)) && pairs[scalar(text, start, colon)] = scalar(text, colon + 2, finish) }
            pairs
          elsif LIST.match?(text)
            items = []
            each_entry(text) { |start, finish| items << scalar(text, start + 2, finish) }
            items
          end
        end

        # Yields where each line after the first starts and ends.
        #: (String) { (Integer, Integer) -> void } -> void
        def self.each_entry(text)
          start = 4
          while (finish = text.byteindex("\n", start))
            yield start, finish
            start = finish + 1
          end
        end

        #: (String, Integer, Integer) -> untyped
        def self.scalar(document, start, finish)
          return if start >= finish

          text = document.byteslice(start, finish - start).to_s
          if text.start_with?(":") then text.delete_prefix!(":")&.to_sym
          elsif text.start_with?("'") then text[1..-2]
          elsif text.start_with?("!") then ::BigDecimal._load(text[/\S+\z/])
          elsif text.ord < LETTERS then text.to_i
          else (text.size > 5) ? text : KEYWORDS.fetch(text.downcase, text)
          end
        end

        #: () -> bool
        def self.plain_tags? = ::YAML.load_tags.keys.none? { |tag| tag.to_s.include?("BigDecimal") } && ::YAML.domain_types.keys.none? { |tag| tag.to_s.include?("BigDecimal") }

        private_class_method :each_entry, :scalar, :plain_tags?
      end
    end
  end
end
