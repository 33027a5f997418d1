# frozen_string_literal: true

require "rack/body_proxy"

module Roundhouse
  module Runtime
    module Middleware
      # A proxy for a body that is an array. Rack's finds `each` by `method_missing`, through every proxy around the body.
      # @rbs skip
      class ListBody < ::Rack::BodyProxy
        def each(&) = @body.each(&)

        def respond_to?(name, include_all = false) = (name == :to_path) ? @body.respond_to?(name, include_all) : super
      end
    end
  end
end
