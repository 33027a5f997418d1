# frozen_string_literal: true

module Roundhouse
  module Reflection
    # Reads the tables of a structure.sql, as pg_dump, mysqldump and SQLite write them.
    module SchemaSql
      NAME = /"[^"]+"|`[^`]+`|\w+/ #: Regexp
      TABLE_NAME = /(?:(?:#{NAME})\.)?(?:#{NAME})/ #: Regexp
      # Parentheses nest, and mean nothing inside quotes.
      LIST = /(?<list>\((?:'[^']*'|"[^"]*"|`[^`]*`|[^()'"`]|\g<list>)*+\))/ #: Regexp
      TABLE = /^CREATE (?:UNLOGGED )?TABLE (?:IF NOT EXISTS )?(?<table>#{TABLE_NAME})\s*#{LIST}(?<inherits>\s*INHERITS)?/i #: Regexp
      INDEX = /^(?:CREATE (?:UNIQUE )?INDEX [^;]*? ON|ALTER TABLE) (?:ONLY )?(?<table>#{TABLE_NAME})(?: USING \w+|\s+ADD CONSTRAINT \S+ (?:PRIMARY KEY|UNIQUE))?\s*#{LIST}/i #: Regexp
      ITEM = /(?:'[^']*'|"[^"]*"|`[^`]*`|#{LIST}|[^,])+/ #: Regexp
      KEY = /\A(?:CONSTRAINT \S+ )?(?:PRIMARY KEY|UNIQUE|(?:FULLTEXT |SPATIAL )?KEY)\b/i #: Regexp
      TYPES = {
        /\[\]/ => nil, /\A(?:bool|tinyint\(1\))/ => :boolean, /\A(?:big|small|medium|tiny)?int(?:eger)?\b/ => :integer, /char|text|uuid/ => :string,
        /\A(?:datetime|timestamp)/ => :datetime, /\Adate/ => :date, /\A(?:decimal|numeric)/ => :decimal, /\A(?:float|double|real)/ => :float
      }.freeze #: Hash[Regexp, Symbol?]

      # A table that inherits has columns that its own statement does not list, so it is left out.
      #: (String) -> Hash[String, Schema::Table]
      def self.tables(text)
        tables = matches(text, TABLE).reject { |match| match[:inherits] }.to_h { |match| [unquote(match[:table]), table(match[:list])] }
        matches(text, INDEX).each { |match| tables[unquote(match[:table])]&.indexed&.merge(words_of_first(match[:list])) }
        tables
      end

      # The columns by which an index can be searched: its first, or any in its expression.
      #: (untyped) -> Array[String]
      def self.leading(columns) = Array(columns).first.to_s.scan(/\w+/).flatten

      #: (String) -> Schema::Table
      def self.table(list)
        items(list).each_with_object(Schema::Table.new({}, Set.new)) do |item, table|
          next table.indexed.merge(words_of_first(item[LIST].to_s)) if item.match?(KEY)
          next if item.match?(/\A(?:CONSTRAINT|CHECK|FOREIGN KEY)\b/i)

          name, type = item.match(/\A(#{NAME})\s*(.*)/mo)&.captures
          next unless name && type

          declared = type.downcase[/\A[^']*?(?= default| not null| primary|\z)/].to_s
          table.columns[unquote(name)] = Schema::Column.new(TYPES.find { |pattern, _| pattern.match?(declared) }&.last, !type.match?(/NOT NULL|PRIMARY KEY/i))
          table.indexed << unquote(name) if type.match?(/PRIMARY KEY|UNIQUE/i)
        end
      end

      #: (String) -> Array[String]
      def self.items(list) = matches(list[1...-1].to_s.gsub(%r{/\*.*?\*/}, ""), ITEM).map { |match| match[0].strip }

      #: (String) -> Array[String]
      def self.words_of_first(list) = leading(items(list))

      #: (String, Regexp) -> Array[untyped]
      def self.matches(text, pattern) = text.to_enum(:scan, pattern).map { Regexp.last_match }

      #: (String) -> String
      def self.unquote(name) = name.delete('"`').delete_prefix("public.")

      private_class_method :table, :items, :words_of_first, :matches, :unquote
    end
  end
end
