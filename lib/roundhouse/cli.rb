# frozen_string_literal: true

require "optparse"
require_relative "error"
require_relative "version"

module Roundhouse
  # The `roundhouse` executable. Commands load lazily, so that nothing of Rails loads before the app's config/boot.rb.
  module CLI
    FINE = 0
    FINDINGS = 1
    FAILURE = 2

    COMMANDS = {
      "build" => "Boot the app and write its lowered tree",
      "check" => "Show what is lowered, what is kept and why, and whether the tree is current",
      "explain" => "Show a file beside its lowered Ruby",
      "compare" => "Serve the same requests stock and lowered, and show any difference",
      "bench" => "Compare first, then time both",
      "profile" => "Show where a lowered request's time goes"
    }.freeze

    # A command implements `run(argv)`, which returns the exit code.
    class Command
      attr_reader :out #: untyped
      attr_reader :err #: untyped

      #: (out: untyped, err: untyped) -> void
      def initialize(out:, err:)
        @out = out
        @err = err
      end

      #: (Array[String]) -> Integer
      def run(argv)
        raise NotImplementedError, "#{self.class} must implement run"
      end

      private

      # Yields the parser for the command's own options, and returns the other arguments.
      # `--help` and `--version` end the command: optparse's own would write to $stdout and exit the process.
      #: (Array[String], String) ?{ (OptionParser) -> void } -> Array[String]
      def parse(argv, usage)
        parser = OptionParser.new("Usage: roundhouse #{usage}")
        parser.separator ""
        yield parser if block_given?
        parser.on("-h", "--help", "Show this help") { finish(parser.help) }
        parser.on("--version", "Show the version") { finish("roundhouse #{VERSION}") }
        parser.parse(argv)
      end

      #: (String) -> void
      def finish(text)
        out.puts text
        throw :roundhouse_finished, FINE
      end
    end

    #: (Array[String], ?out: untyped, ?err: untyped) -> Integer
    def self.run(argv, out: $stdout, err: $stderr)
      catch(:roundhouse_finished) { dispatch(argv, out, err) }
    rescue OptionParser::ParseError => error
      err.puts "roundhouse: #{error.message}", "For the options: roundhouse #{argv.first} --help"
      FAILURE
    rescue Error => error
      err.puts "roundhouse: #{error.message}"
      FAILURE
    rescue Interrupt, Errno::EPIPE
      FAILURE
    rescue StandardError, ScriptError => error
      # Left to Ruby, a crash would exit with 1, which a CI script reads as "findings".
      err.puts "roundhouse: #{error.full_message(highlight: false)}"
      FAILURE
    end

    #: (Array[String], untyped, untyped) -> Integer
    def self.dispatch(argv, out, err)
      case (name = argv.first)
      when nil
        err.puts usage
        FAILURE
      when "-h", "--help", "help"
        out.puts usage
        FINE
      when "-v", "--version"
        out.puts "roundhouse #{VERSION}"
        FINE
      else
        command(name).new(out:, err:).run(argv.drop(1))
      end
    end

    #: (String) -> singleton(Command)
    def self.command(name)
      raise Error, "unknown command #{name.inspect}. For the commands: roundhouse --help" unless COMMANDS.key?(name)

      require_relative "cli/#{name}"
      const_get(name.capitalize, false)
    end

    #: () -> String
    def self.usage
      <<~TEXT
        Usage: roundhouse COMMAND [options]

        #{COMMANDS.map { |name, summary| "  #{name.ljust(9)}#{summary}" }.join("\n")}

        Run it in a Rails app. The environment is production unless RAILS_ENV says otherwise.
        Each command has --help. Exit codes: 0 fine, 1 findings or differences, 2 bad usage or failure.
      TEXT
    end

    private_class_method :dispatch, :command, :usage
  end
end
