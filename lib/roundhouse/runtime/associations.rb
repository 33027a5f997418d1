# frozen_string_literal: true

require_relative "../rails_version"
require_relative "associations/scopes"
require_relative "associations/targets"
require_relative "associations/keys"
require_relative "associations/preloader"

module Roundhouse
  module Runtime
    add Associations::Scopes, Associations::Targets, Associations::Checkouts, Associations::Keys, Associations::Preloader, needs: "ActiveRecord"
  end
end
