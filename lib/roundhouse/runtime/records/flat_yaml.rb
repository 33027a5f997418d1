# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Records
      # A serialized column's YAML, where it is one hash or list of simple values, as settings mostly are. Psych builds a tree for it first.
      module FlatYaml
        CODER = "ActiveRecord::Coders::YAMLColumn::SafeCoder"
        WORD = %r{[A-Za-z][\w.@/-]*}
        VALUE = %r{#{WORD}(?: [\w.@/-]+)*|0|-?[1-9]\d*|'[ -&(-~]*'|!ruby/object:BigDecimal \d+:-?0\.\d+(?:e-?\d+)?}
        PAIR = /(:?[A-Za-z]\w{0,99}):(?: (#{VALUE})?)?\n/
        ITEM = /- (#{VALUE})\n/
        HASH = /\A---\n(?:#{PAIR})+\z/
        LIST = /\A---\n(?:#{ITEM})+\z/
        # YAML reads these in any case.
        KEYWORDS = {"true" => true, "yes" => true, "on" => true, "false" => false, "no" => false, "off" => false, "null" => nil}.freeze #: Hash[String, bool?]
        LONGEST = 4096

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
            text.scan(PAIR).to_h { |key, value| [scalar(key), scalar(value)] }
          elsif LIST.match?(text)
            text.scan(ITEM).flatten.map { |item| scalar(item) }
          end
        end

        #: (untyped) -> untyped
        def self.scalar(text)
          case text&.[](0)
          when nil then nil
          when ":" then text[1..].to_sym
          when "'" then text[1..-2]
          when "!" then ::BigDecimal._load(text[/\S+\z/])
          when "-", "0".."9" then text.to_i
          else KEYWORDS.fetch(text.downcase, text)
          end
        end

        #: () -> bool
        def self.plain_tags? = ::YAML.load_tags.keys.none? { |tag| tag.to_s.include?("BigDecimal") } && ::YAML.domain_types.keys.none? { |tag| tag.to_s.include?("BigDecimal") }

        private_class_method :scalar, :plain_tags?
      end
    end
  end
end
