# frozen_string_literal: true

require "json"
require_relative "extension"
require_relative "recorder"
require_relative "stopwatch"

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

      # Its "findings", "queries", "constructs" or "types", each with its place.
      #: (String) -> Array[Hash[String, untyped]]
      def notes(kind) = @output.fetch(kind, [])

      # Why the compiler did not read it, if it is past a limit.
      #: () -> Hash[String, String]?
      def beyond = @output["beyond"]

      # `file`, `line` and `column`, which counts characters from 1, and the line as written.
      #: (Hash[String, untyped]) -> Hash[String, untyped]
      def locate(note)
        text = source.lines[note["line"] - 1].to_s
        offset = (source.kind == :template) ? text.index(note["call"]) || text.index(/\S/) : text.byteslice(0, note["column"])&.size
        note.merge("file" => name, "column" => offset.to_i + 1, "excerpt" => text)
      end

      # The line and the message, if it does not parse. A missing `end` is found past the file's last line.
      #: () -> [Integer, String]?
      def error
        found = @output["error"]
        found ? [found["line"].clamp(1, [File.foreach(source.path).count, 1].max), found["name"]] : source.problem
      end
    end

    attr_reader :units #: Array[Unit]
    # The Ruby of every site method.
    attr_reader :sites #: String
    # The RBS, the number of iterations, and the classes whose shapes are unstable.
    attr_reader :inference #: Hash[String, untyped]
    # The compiler's own, for each phase and pass.
    attr_reader :timings #: Hash[String, untyped]

    # `more` holds the facts for inference, and the name of a source to explain.
    #: (Array[Reflection::Source], Reflection::Facts, ?stopwatch: Stopwatch, **untyped) -> void
    def initialize(sources, facts, stopwatch: Stopwatch.new, **more)
      input = stopwatch.measure("Checking Rails") { JSON.generate(facts.for(sources.select(&:compilable?)).merge(more)) }
      plan = stopwatch.measure("Compiling") { Native::Plan.new(input) }
      recordings = stopwatch.measure("Recording markup") do
        recorder = Recorder.new
        JSON.parse(plan.samples).transform_values { |sample| recorder.record(sample) }
      end
      output = stopwatch.measure("Emitting") { JSON.parse(plan.emit(JSON.generate(recordings))) }

      files = output["files"].to_h { |file| [file["name"], file] }
      @units = sources.map { |source| Unit.new(source, files.fetch(source.name, {})) }
      @sites, @inference, @timings = output.values_at("sites", "inference", "timings")
    end
  end
end
