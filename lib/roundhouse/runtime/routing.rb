# frozen_string_literal: true

require_relative "routing/urls"

module Roundhouse
  module Runtime
    add Urls
  end
end
