# frozen_string_literal: true

require_relative "../tree"

module Roundhouse
  module Reflection
    # A file that the compiler reads: Ruby as it is written, or a template as its handler's Ruby.
    class Source
      # @rbs @lines: Array[String]?

      attr_reader :name #: String
      attr_reader :path #: String
      # `:template`, `:helper`, `:routes`, or `:code` for the rest of the app's Ruby.
      attr_reader :kind #: Symbol
      # Nil when there is a `problem`.
      attr_reader :ruby #: String?
      attr_reader :first_line #: Integer
      attr_reader :virtual_path #: String?
      # Why there is no Ruby to compile: the line, and a message.
      attr_reader :problem #: [Integer, String]?
      # The digest of the file itself.
      attr_reader :digest #: String

      #: (name: String, path: String, kind: Symbol, ?ruby: String?, ?first_line: Integer, ?virtual_path: String?, ?problem: [Integer, String]?) -> void
      def initialize(name:, path:, kind:, ruby: nil, first_line: 1, virtual_path: nil, problem: nil)
        @name, @path, @kind, @ruby, @first_line, @virtual_path, @problem = name, path, kind, ruby, first_line, virtual_path, problem
        @digest = Tree.input_digest(path)
      end

      # As it is on disk.
      #: () -> Array[String]
      def lines = @lines ||= File.read(path, mode: "rb:BOM|UTF-8").scrub.lines(chomp: true)

      # The compiler reads UTF-8 only. A file in another encoding is no fault; it runs as written.
      #: () -> bool
      def compilable?
        text = ruby
        !text.nil? && (text.ascii_only? || (text.encoding == Encoding::UTF_8 && text.valid_encoding?))
      end
    end
  end
end
