# frozen_string_literal: true

require_relative "../error"

module Roundhouse
  module Compare
    # What to request and how, as given on the command line. Each lane gets a copy.
    class Options
      DEFAULT_LIMIT = 50

      attr_reader :paths #: Array[String]
      # How many pages the crawl may add to `paths`.
      attr_accessor :limit #: Integer
      attr_accessor :events #: bool
      attr_accessor :forms #: bool
      attr_reader :writes #: String?
      attr_accessor :log_level #: Symbol?
      attr_reader :sign_in #: String?
      attr_reader :host #: String?
      attr_reader :rewind_sequences #: bool

      #: () -> void
      def initialize
        @paths = ["/"]
        @limit = DEFAULT_LIMIT
        @events = @forms = false
        @rewind_sequences = false
      end

      # The options that `compare` and `bench` share.
      #: (OptionParser) -> void
      def define_on(parser)
        parser.on("--sign-in FILE", "Run this script first, in each lane") { |file| self.sign_in = file }
        parser.on("--writes FILE", "Also run the requests and jobs that this file lists") { |file| self.writes = file }
        parser.on("--host HOST", "The Host header (default: the first of config.hosts, or www.example.com)") { |name| self.host = name }
        parser.on("--rewind-sequences", "Give each lane the same new ids on PostgreSQL. Unsafe if anything else is writing") do
          @rewind_sequences = true
        end
      end

      #: (Array[String]) -> void
      def paths=(paths)
        stray = paths.find { |path| !path.match?(%r{\A/(?!/)}) }
        raise Error, "#{stray.inspect} is not a path. A path starts with one slash, as in /articles" if stray

        @paths = paths.uniq unless paths.empty? && !writes
      end

      #: (String) -> void
      def sign_in=(file)
        @sign_in = existing("sign-in script", file)
      end

      #: (String) -> void
      def writes=(file)
        @writes = existing("list of writes", file)
      end

      #: (String) -> void
      def host=(name)
        raise Error, "#{name.inspect} is not a host name, as in shop.example.com" unless name.match?(/\A[\w.-]+(?::\d+)?\z/)

        @host = name
      end

      private

      #: (String, String) -> String
      def existing(kind, file) = File.file?(file) ? File.expand_path(file) : raise(Error, "the #{kind} #{file} does not exist")
    end
  end
end
