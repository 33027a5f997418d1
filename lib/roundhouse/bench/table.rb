# frozen_string_literal: true

module Roundhouse
  module Bench
    # Results as text.
    class Table
      # @rbs @figures: Hash[Symbol, untyped]

      HEADINGS = ["Page", "Stock ms", "Lowered ms", "Speed-up", "Stock objects", "Lowered objects"].freeze

      #: (Results) -> void
      def initialize(results)
        @figures = results.to_h
      end

      #: () -> String
      def to_s
        total = ["Geometric mean", "", "", speedup(@figures[:speedup]), "", format("%.0f%% of stock", @figures.dig(:objects_ratio, :value) * 100)]
        [*align([HEADINGS, *@figures[:pages].map { |page| row(page) }, total]), "", *notes].join("\n")
      end

      private

      #: (Hash[Symbol, untyped]) -> Array[String]
      def row(page)
        name = (page[:status] == 200) ? page[:path] : "#{page[:path]} (#{page[:status]})"
        times = page[:cpu_ms].values.map { |time| format("%<value>.3f ± %<spread>.3f", time) }
        [name, *times, speedup(page[:speedup]), *page[:objects].values.map { |objects| objects[:value].round.to_s }]
      end

      #: (Hash[Symbol, Float]) -> String
      def speedup(estimate) = format("%<value>.2fx ± %<spread>.2f", estimate)

      #: (Array[Array[String]]) -> Array[String]
      def align(rows)
        widths = rows.transpose.map { |cells| cells.map(&:size).max || 0 }
        rows.map do |cells|
          cells.each_with_index.map { |cell, column| column.zero? ? cell.ljust(widths[0]) : cell.rjust(widths[column]) }.join("   ")
        end
      end

      #: () -> Array[String]
      def notes
        memory = @figures[:memory_mb].map { |lane, size| format("%<value>.1f ± %<spread>.1f MB #{lane}", size) }
        collecting = @figures[:gc_share].map { |lane, share| "#{(share[:value] * 100).round}% #{lane}" }
        [
          "Garbage collection: #{collecting.join(", ")}. Speed-up outside it: #{speedup(@figures[:speedup_outside_gc])}.",
          "Resident memory: #{memory.join(", ")}.",
          "CPU time and objects are per request; ± is a 95% interval over #{@figures[:rounds]} rounds. The lanes' responses are identical.",
          "Ruby #{@figures[:ruby]} #{@figures[:yjit] ? "with" : "without"} YJIT, #{@figures[:roda] ? "Roda" : "Rails"} #{@figures[:roda] || @figures[:rails]}, #{@figures[:environment]}, log level info.",
          "Lowered lane: #{@figures[:lowered_lane]}"
        ]
      end
    end
  end
end
