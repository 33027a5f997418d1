# frozen_string_literal: true

require_relative "script"

module Roundhouse
  module Compare
    # The writes that `--writes` lists. Its file calls `request` and `job`.
    class Writes
      # @rbs @path: String
      # @rbs @all: Array[Write]

      KIND = "list of writes"

      # Its block runs as methods of a Browser. For a request, the last that it makes is the write.
      class Write
        # @rbs @path: String
        # @rbs @block: untyped

        attr_reader :name #: String
        attr_reader :job #: bool

        #: (String, bool, String, untyped) -> void
        def initialize(name, job, path, block)
          @name, @job, @path, @block = name, job, path, block
        end

        #: (Browser, *Integer) -> void
        def perform(browser, *number) = Script.blaming(KIND, @path) { (_ = browser).instance_exec(*number, &@block) }

        # Inside the executor, as a job runner would.
        #: (Browser, Integer) -> void
        def run_job(browser, number) = FrontEnd.rails? ? ::Rails.application.executor.wrap { perform(browser, number) } : perform(browser, number)
      end

      #: (String?) -> Array[Write]
      def self.read(path)
        return [] unless path

        all = [] #: Array[Write]
        Script.run(KIND, path, new(path, all))
        all.empty? ? raise(Error, "#{path} lists no writes. Begin each with `request NAME do` or `job NAME do |n|`") : all
      end

      #: (String, Array[Write]) -> void
      def initialize(path, all)
        @path = path
        @all = all
      end

      #: (untyped) { () -> void } -> void
      def request(name, &block) = @all << Write.new(name.to_s, false, @path, block)

      #: (untyped) { (Integer) -> void } -> void
      def job(name, &block) = @all << Write.new(name.to_s, true, @path, block)
    end
  end
end
