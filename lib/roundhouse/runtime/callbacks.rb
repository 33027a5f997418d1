# frozen_string_literal: true

require_relative "../rails_version"
require_relative "callbacks/chains"

module Roundhouse
  module Runtime
    add Callbacks::Chains
  end
end
