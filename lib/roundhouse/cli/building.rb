# frozen_string_literal: true

require_relative "../app"

module Roundhouse
  module CLI
    # A command that boots the app on stock Rails and compiles it.
    class Building < Command
      private

      #: () -> Roundhouse::Build
      def compile
        ENV["DISABLE_ROUNDHOUSE"] = "1"
        progress "Booting the app"
        app = boot
        require_relative "../build"
        Roundhouse::Build.new(app) { |step| progress(step) }
      ensure
        progress nil
      end

      #: () -> untyped
      def boot
        app = App.find
        app.boot do |application|
          raise Error, %(the app does not load roundhouse. Add to its Gemfile: gem "roundhouse") unless defined?(Roundhouse::Railtie)

          application.config.before_initialize do
            application.config.require_master_key = false unless app.own_secret?
            # Reflection must see every controller, helper and route, in any environment.
            application.config.eager_load = true
          end
        end
      end

      # One line on a terminal, rewritten for each step and cleared at the end.
      #: (String?) -> void
      def progress(step)
        err.print "\r\e[K#{"#{step}…" if step}" if err.tty?
      end
    end
  end
end
