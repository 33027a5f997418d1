# frozen_string_literal: true

require_relative "../error"

module Roundhouse
  module Compare
    # A file of the user's that runs as methods of `context`: the sign-in script, or the list of writes.
    module Script
      #: (String, String, untyped) -> void
      def self.run(kind, path, context)
        blaming(kind, path) do
          # Compiled at the top level, so that the script's `Error` or `App` is the app's and not ours.
          script = TOPLEVEL_BINDING.dup.eval("proc do\n#{File.read(path, encoding: Encoding::UTF_8)}\nend", path, 0)
          context.instance_exec(&script)
        end
      end

      # For what the file does, now or in a block that is run later.
      #: [T] (String, String) { () -> T } -> T
      def self.blaming(kind, path)
        yield
      rescue StandardError, ScriptError => error
        line = error.backtrace_locations&.find { |frame| frame.path == path }&.lineno
        cause = error.is_a?(Error) ? error.message : "#{error.class}: #{error.message}"
        raise Error, "the #{kind} failed at #{[path, line].compact.join(":")}.\n#{cause}"
      end
    end
  end
end
