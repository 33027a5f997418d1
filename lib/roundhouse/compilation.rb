# frozen_string_literal: true

require "json"
require_relative "extension"
require_relative "recorder"

module Roundhouse
  # Sources put through the compiler: plan, record, emit.
  class Compilation
    # One source, and what became of it.
    class Unit
      # @rbs @output: Hash[String, untyped]

      attr_reader :source #: Reflection::Source

      #: (Reflection::Source, Hash[String, untyped]) -> void
      def initialize(source, output)
        @source = source
        @output = output
      end

      #: () -> String
      def name = source.name

      # Nil when nothing in it was folded.
      #: () -> String?
      def lowered = @output["lowered"]

      # The digest of the Ruby that `lowered` stands in for.
      #: () -> String
      def key = Native.digest(source.ruby.to_s)

      #: () -> Array[String]
      def shadowing = @output.fetch("shadowing", [])

      #: () -> Array[Hash[String, untyped]]
      def partials = @output.fetch("partials", [])

      #: () -> Array[Hash[String, untyped]]
      def sites = @output.fetch("sites", [])

      # The line and the message, if it does not parse. A missing `end` is found past the file's last line.
      #: () -> [Integer, String]?
      def error
        found = @output["error"]
        found ? [found["line"].clamp(1, [File.foreach(source.path).count, 1].max), found["message"]] : source.problem
      end
    end

    attr_reader :units #: Array[Unit]
    # The Ruby of every site method.
    attr_reader :sites #: String

    # The block is told of each step as it starts.
    #: (Array[Reflection::Source], Reflection::Facts) ?{ (String) -> void } -> void
    def initialize(sources, facts)
      yield "Compiling #{sources.size} files" if block_given?
      input = JSON.generate(facts.for(sources.select(&:compilable?)))
      samples = JSON.parse(Native.samples(input))

      yield "Recording #{samples.size} pieces of markup" if block_given?
      recorder = Recorder.new
      output = JSON.parse(Native.emit(input, JSON.generate(samples.transform_values { |sample| recorder.record(sample) })))

      files = output["files"].to_h { |file| [file["name"], file] }
      @units = sources.map { |source| Unit.new(source, files.fetch(source.name, {})) }
      @sites = output["sites"]
    end
  end
end
