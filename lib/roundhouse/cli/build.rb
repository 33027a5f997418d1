# frozen_string_literal: true

require_relative "../report/tally"
require_relative "building"

module Roundhouse
  module CLI
    class Build < Building
      #: (Array[String]) -> Integer
      def run(argv)
        extra = parse(argv, "build")
        raise Error, "build takes no arguments, and was given #{extra.first.inspect}" if extra.any?

        build = compile
        build.publish
        tally = Report::Tally.new(build)
        tally.warnings.each { |warning| err.puts "roundhouse: #{warning}" }
        err.puts "roundhouse: code reloading is on in #{::Rails.env}, so the app will not use this tree there." if build.reloading?
        out.puts "Lowered #{build.units.size} files into #{build.directory.delete_prefix("#{Dir.pwd}/")}", "", tally.table
        FINE
      end
    end
  end
end
