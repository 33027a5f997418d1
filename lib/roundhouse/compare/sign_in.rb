# frozen_string_literal: true

require_relative "../error"

module Roundhouse
  module Compare
    # The user's sign-in script.
    module SignIn
      #: (String, Browser) -> void
      def self.run(path, browser)
        # Compiled at the top level, so that the script's `Error` or `App` is the app's and not ours.
        script = TOPLEVEL_BINDING.dup.eval("proc do\n#{File.read(path, encoding: Encoding::UTF_8)}\nend", path, 0)
        browser.instance_exec(&script)
      rescue StandardError, ScriptError => error
        line = error.backtrace_locations&.find { |frame| frame.path == path }&.lineno
        cause = error.is_a?(Error) ? error.message : "#{error.class}: #{error.message}"
        raise Error, "the sign-in script failed at #{[path, line].compact.join(":")}.\n#{cause}"
      end
    end
  end
end
