# frozen_string_literal: true

require_relative "../stage"

module Roundhouse
  module Runtime
    module Middleware
      # Rack's own middleware.
      module RackStages
        METHOD_OVERRIDE = Stage.new(:method_override, "Rack::MethodOverride", steps: %i[allowed_methods]) { |at| <<~RUBY } #: Stage
          if ::Rack::MethodOverride::ALLOWED_METHODS.include?(env["REQUEST_METHOD"])
            verb = #{at.this}.method_override(env)
            if ::Rack::MethodOverride::HTTP_METHODS.include?(verb)
              env["rack.methodoverride.original_method"] = env["REQUEST_METHOD"]
              env["REQUEST_METHOD"] = verb
            end
          end
          #{at.inner}
        RUBY

        # Only the loaded Rack's are declared, since the two have the same names.
        require_relative RailsVersion.rack2? ? "rack2_stages" : "rack3_stages"

        ALL = [METHOD_OVERRIDE, *(RailsVersion.rack2? ? Rack2Stages::ALL : Rack3Stages::ALL)].freeze #: Array[Stage]
      end
    end
  end
end
