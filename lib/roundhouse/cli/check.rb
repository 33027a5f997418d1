# frozen_string_literal: true

require_relative "../audit/questions"
require_relative "../report/github"
require_relative "../report/html"
require_relative "../report/json"
require_relative "../report/text"
require_relative "building"

module Roundhouse
  module CLI
    class Check < Building
      FORMATS = {"text" => Report::Text, "json" => Report::Json, "github" => Report::Github, "html" => Report::Html}.freeze #: Hash[String, untyped]

      #: (Array[String]) -> Integer
      def run(argv)
        options = {format: "text", all: false} #: Hash[Symbol, untyped]
        extra = parse(argv, "check [options]") do |parser|
          parser.on("--format FORMAT", FORMATS.keys, FORMATS.keys.join(", ")) { |given| options[:format] = given }
          parser.on("--all", "List every site, place and mistake") { options[:all] = true }
          parser.on("--code CODE", "List only what has this code") { |given| options[:code] = given }
          parser.on("--min-lowered PERCENT", Float, "Fail if fewer of the sites are lowered") { |given| options[:minimum] = given }
          parser.on("--write-baseline", "Record the fast paths that link, so that losing one fails") { options[:baseline] = true }
        end
        raise Error, "check takes no arguments, and was given #{extra.first.inspect}" if extra.any?

        validate(options)
        audit = compile { |build| examine(build, options) }
        report = FORMATS.fetch(options[:format]).new(audit, all: options[:all])
        out.puts options[:code] ? report.only(options[:code]) : report.to_s
        audit.failed? ? FINDINGS : FINE
      end

      private

      #: (Hash[Symbol, untyped]) -> void
      def validate(options)
        code = options[:code]
        raise Error, "--min-lowered is a percentage, from 0 to 100" unless options.fetch(:minimum, 0).between?(0, 100)
        raise Error, "--code goes with the text format only" if code && options[:format] != "text"
        raise Error, "#{code.inspect} is not a code that check uses" if code && !Audit::Codes.help(code) && !Audit::Questions::ALL.key?(code)
      end

      #: (Roundhouse::Build, Hash[Symbol, untyped]) -> Audit::Result
      def examine(build, options)
        require_relative "../audit/result"
        Audit::Lists.write_baseline(Pathname(FrontEnd.current.root), Runtime::PATHS.map(&:name) - build.obstacles.keys) if options[:baseline]
        Audit::Result.new(build, minimum: options[:minimum])
      end
    end
  end
end
