# frozen_string_literal: true

require_relative "routing/controller_names"
require_relative "routing/router"
require_relative "routing/urls"

module Roundhouse
  module Runtime
    add Urls, Router, ControllerNames
  end
end
