# frozen_string_literal: true

require_relative "../rails_version"
require_relative "associations/readers"
require_relative "associations/scopes"
require_relative "associations/targets"
require_relative "associations/batches"
require_relative "associations/keys"
require_relative "associations/preloader"
require_relative "associations/single_preloads"

module Roundhouse
  module Runtime
    add Associations::Readers, Associations::Scopes, Associations::Targets, Associations::Checkouts, Associations::Keys, needs: "ActiveRecord"
    add Associations::Preloader, Associations::Batches, Associations::SinglePreloads, needs: "ActiveRecord"
  end
end
