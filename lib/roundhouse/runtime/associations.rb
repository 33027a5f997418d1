# frozen_string_literal: true

require_relative "../rails_version"
require_relative "associations/scopes"
require_relative "associations/targets"
require_relative "associations/batches"
require_relative "associations/keys"
require_relative "associations/preloader"

module Roundhouse
  module Runtime
    add Associations::Scopes, Associations::Targets, Associations::Checkouts, Associations::Keys, needs: "ActiveRecord"
    add Associations::Preloader, Associations::Batches, needs: "ActiveRecord"
  end
end
