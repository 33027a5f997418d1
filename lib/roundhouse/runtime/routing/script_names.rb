# frozen_string_literal: true

module Roundhouse
  module Runtime
    # An engine proxy merges the request's script name with the engine's own at every call. This keeps Rails' last answer for each engine.
    module ScriptNames
      # An engine under a dynamic scope has a script name for each tenant.
      LIMIT = 256

      @answers = {}

      #: (untyped, untyped) { () -> untyped } -> untyped
      def self.merged(current, mounted)
        return yield unless current.instance_of?(String) && mounted.instance_of?(String)

        known_current, encoding, answer = @answers[mounted]
        return answer.dup if answer && known_current == current && known_current.encoding == current.encoding && encoding == mounted.encoding

        forget if @answers.size >= LIMIT
        yield.tap { |merged| @answers[mounted] = [current.dup, mounted.encoding, merged.dup] }
      end

      #: () -> void
      def self.forget
        @answers = {}
      end
    end
  end
end
