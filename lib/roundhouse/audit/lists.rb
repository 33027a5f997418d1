# frozen_string_literal: true

require "shellwords"
require_relative "../error"
require_relative "codes"

module Roundhouse
  module Audit
    # The two files that a team commits. Each has one entry a line, and `#` starts a comment.
    module Lists
      IGNORED = "config/roundhouse/ignored.txt"
      BASELINE = "config/roundhouse/baseline.txt"

      # Whether a mistake has been accepted. An entry is a code, a file or glob, and perhaps the name that it is about.
      #: (untyped) -> ^(Hash[String, untyped]) -> bool
      def self.ignored(root)
        entries = read(root, IGNORED).map do |words, number|
          raise Error, "#{IGNORED}:#{number} must be CODE FILE [NAME], with any spaces in quotes" unless words.size.between?(2, 3)
          raise Error, "#{IGNORED}:#{number}: #{words.first.inspect} is no mistake's code" unless Codes::MISTAKES.key?(words.first.to_s)

          words
        end
        lambda do |mistake|
          entries.any? do |code, glob, subject|
            code == mistake["code"] && [nil, mistake["subject"]].include?(subject) &&
              (glob == mistake["file"] || File.fnmatch?(glob.to_s, mistake["file"], File::FNM_PATHNAME | File::FNM_EXTGLOB))
          end
        end
      end

      # The fast paths that must still link.
      #: (untyped) -> Array[Symbol]
      def self.baseline(root) = read(root, BASELINE).flat_map(&:first).map(&:to_sym)

      #: (untyped, Array[Symbol]) -> void
      def self.write_baseline(root, names)
        path = root.join(BASELINE)
        path.dirname.mkpath
        File.open("#{path}.new", "w") { |file| file.puts "# `roundhouse check` fails if one of these fast paths no longer links.", names.sort }
        File.rename("#{path}.new", path)
      rescue SystemCallError => error
        raise Error, "#{BASELINE} could not be written: #{error.message}"
      end

      #: (untyped, String) -> Array[[Array[String], Integer]]
      def self.read(root, name)
        return [] unless root.join(name).file?

        File.readlines(root.join(name), mode: "rb:BOM|UTF-8:UTF-8").each_with_index.filter_map do |line, index|
          words = Shellwords.split(line.sub(/(\A|\s)#.*/, ""))
          [words, index + 1] if words.any?
        rescue ArgumentError => error
          raise Error, "#{name}:#{index + 1}: #{error.message}"
        end
      end

      private_class_method :read
    end
  end
end
