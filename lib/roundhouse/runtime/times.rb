# frozen_string_literal: true

require_relative "times/durations"
require_relative "times/zones"

module Roundhouse
  module Runtime
    add Times::Durations, Times::Zones
  end
end
