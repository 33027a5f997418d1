# frozen_string_literal: true

require_relative "../report/audit"
require_relative "building"

module Roundhouse
  module CLI
    class Check < Building
      #: (Array[String]) -> Integer
      def run(argv)
        format, all = "text", false
        extra = parse(argv, "check [options]") do |parser|
          parser.on("--format FORMAT", Report::Audit::FORMATS, Report::Audit::FORMATS.join(", ")) { |given| format = given }
          parser.on("--all", "List every site, not a few for each reason") { all = true }
        end
        raise Error, "check takes no arguments, and was given #{extra.first.inspect}" if extra.any?

        audit = Report::Audit.new(compile, all:)
        out.puts audit.public_send(format)
        audit.findings? ? FINDINGS : FINE
      end
    end
  end
end
