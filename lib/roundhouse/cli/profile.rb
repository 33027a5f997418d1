# frozen_string_literal: true

require "json"
require "open3"
require_relative "../bench/schedule"
require_relative "../boot"
require_relative "../compare/lanes"
require_relative "../profile/table"

module Roundhouse
  module CLI
    # `roundhouse profile`
    class Profile < Command
      WARM_UP = Roundhouse::Bench::Schedule::DEFAULT_WARMUP
      PACING_REQUESTS = Roundhouse::Bench::Schedule::PACING_REQUESTS

      #: (Array[String]) -> Integer
      def run(argv)
        options = Roundhouse::Compare::Options.new
        options.log_level = :info
        given = {seconds: 10.0, warmup: WARM_UP, lane: :lowered} #: Hash[Symbol, untyped]
        options.paths = parse(argv, "profile [options] [PATH...]") do |parser|
          options.define_on(parser)
          parser.on("--seconds N", Float, "How long to sample, in all (default: 10)") { |seconds| given[:seconds] = seconds }
          parser.on("--warmup N", /\A\d+\z/, "Unsampled requests for each page (default: #{WARM_UP})") { |count| given[:warmup] = count.to_i }
          parser.on("--flame-graph FILE", "Also write a flame graph, as HTML") { |file| given[:flame_graph] = File.expand_path(file) }
          parser.on("--stock", "Profile stock Rails") { given[:lane] = :stock }
        end
        validate(given)

        app = App.find
        names, samples = Roundhouse::Compare::Lanes.open(app) { |lanes| sample(lanes, options, given) }
        out.puts Roundhouse::Profile::Table.new(names, samples, (given[:lane] == :stock) ? [] : kept_sites(app))
        FINE
      end

      private

      #: (Hash[Symbol, untyped]) -> void
      def validate(given)
        raise Error, "--seconds must be above 0 and at most 600" unless given[:seconds] > 0 && given[:seconds] <= 600

        folder = given[:flame_graph] && File.dirname(given[:flame_graph])
        raise Error, "the flame graph cannot be written in #{folder}" if folder && !(File.directory?(folder) && File.writable?(folder))
      end

      #: (Roundhouse::Compare::Lanes, Roundhouse::Compare::Options, Hash[Symbol, untyped]) -> [Array[String], Hash[Symbol, untyped]]
      def sample(lanes, options, given)
        lane = lanes.start([given[:lane]], Roundhouse::Profile::Sampler, options, env: {"ROUNDHOUSE_VERIFY" => nil}).fetch(0)
        lane.call(:confirm_linked) if given[:lane] == :lowered
        names = lane.call(:names)
        lane.call(:turn, names.map { given[:warmup] })
        pace = lane.call(:turn, names.map { PACING_REQUESTS }).fetch(:pages)
        counts = pace.map { |page| (given[:seconds] / names.size * PACING_REQUESTS / [page.fetch(:seconds), 1e-4].max).ceil }
        [names, lane.call(:sample, counts, given[:flame_graph])]
      end

      # In a process of its own, since the audit boots the app on stock Rails.
      #: (App) -> Array[Hash[String, untyped]]
      def kept_sites(app)
        command = [RbConfig.ruby, Boot::EXECUTABLE, "check", "--format", "json", {chdir: app.root}] #: untyped
        report, problems, status = (_ = Open3).capture3(*command)
        raise Error, "check failed, so the kept sites are not known.\n#{problems}".chomp unless [FINE, FINDINGS].include?(status.exitstatus)

        JSON.parse(report.force_encoding(Encoding::UTF_8)).fetch("sites")
      end
    end
  end
end
