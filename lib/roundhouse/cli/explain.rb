# frozen_string_literal: true

require_relative "../report/explanation"
require_relative "building"

module Roundhouse
  module CLI
    class Explain < Building
      #: (Array[String]) -> Integer
      def run(argv)
        assumptions = false
        places = parse(argv, "explain FILE[:LINE] [options]") do |parser|
          parser.on("--assumptions", "List what each pass assumes of Rails") { assumptions = true }
        end
        raise Error, "explain takes one FILE[:LINE], such as app/views/posts/show.html.erb:3" unless places.size == 1

        file, line = places.fetch(0).match(/\A(.*?)(?::(\d+))?\z/m)&.captures
        path = File.expand_path(file.to_s) # Before booting changes the folder.
        wanted = ->(source) { source.name == file || File.identical?(source.path, path) }
        text = compile(explain: wanted) do |build|
          unit = build.units.find { |candidate| wanted.call(candidate.source) } or raise Error, not_lowered(file.to_s, path)
          Report::Explanation.new(build, unit, line&.to_i, assumptions:).text
        end
        out.puts text
        FINE
      end

      private

      #: (String, String) -> String
      def not_lowered(file, path)
        return "there is no file #{file}" unless File.file?(path)

        "#{file} is not compiled: it is excluded, or is neither a template nor Ruby that the app eager loads"
      end
    end
  end
end
