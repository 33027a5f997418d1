# frozen_string_literal: true

require_relative "../compare/writes"

module Roundhouse
  module Bench
    # What can be timed. `prepare` does what is not timed, and returns the status and a proc that does the rest once.
    module Subjects
      #: (Compare::Options) -> Array[untyped]
      def self.of(options)
        pages = options.paths.map { |path| Request.new(path, "GET #{path}") { |browser| browser.get(path) } }
        pages + Compare::Writes.read(options.writes).map { |write| write.job ? Job.new(write) : Request.new(write.name, write.name) { |browser| write.perform(browser) } }
      end

      # The last request that a block makes, sent again and again.
      class Request
        # @rbs @description: String
        # @rbs @make: ^(Compare::Browser) -> void
        # @rbs @number: Integer

        # In a body, it stands for a number that is new each time.
        NUMBER = /\{n\}|%7Bn%7D/

        attr_reader :name #: String

        #: (String, String) { (Compare::Browser) -> void } -> void
        def initialize(name, description, &make)
          @name, @description, @make = name, description, make
          @number = 0
        end

        #: (Compare::Browser) -> [Integer, ^() -> void]
        def prepare(browser)
          @make.call(browser)
          status, env = browser.response&.status, browser.last_env
          # A form that is refused is a page too.
          working = status && (status < 400 || status == 422)
          raise Error, "#{@description} #{status ? "answers #{status}" : "raises"}, and only a working page is timed." unless working

          body = env["rack.input"]&.tap(&:rewind)&.read.to_s.split(NUMBER, -1)
          app = FrontEnd.current.rack_app
          [status, -> { repeat(app, body.empty? ? env.dup : with_body(env, body.join((@number += 1).to_s)), status) }]
        end

        private

        #: (Hash[String, untyped], String) -> Hash[String, untyped]
        def with_body(env, body) = env.merge("rack.input" => StringIO.new(body), "CONTENT_LENGTH" => body.bytesize.to_s)

        #: (untyped, Hash[String, untyped], Integer) -> void
        def repeat(app, env, expected)
          status, _headers, body = app.call(env)
          body.respond_to?(:each) ? body.each {} : body.call(StringIO.new)
          raise Error, "#{@description} answered #{expected} and then #{status}, so its timings would mix two pages." if status.to_i != expected
        ensure
          body.close if body.respond_to?(:close)
        end
      end

      # A block of the app's code.
      class Job
        # @rbs @write: Compare::Writes::Write
        # @rbs @number: Integer

        #: (Compare::Writes::Write) -> void
        def initialize(write)
          @write = write
          @number = 0
        end

        #: () -> String
        def name = @write.name

        #: (Compare::Browser) -> [Integer, ^() -> void]
        def prepare(browser) = [200, -> { @write.run_job(browser, @number += 1) }]
      end
    end
  end
end
