# frozen_string_literal: true

require_relative "../rails_version"
require_relative "associations/readers"
require_relative "associations/scopes"
require_relative "associations/targets"
require_relative "associations/batches"
require_relative "associations/rounds"
require_relative "associations/eager_columns"
require_relative "associations/keys"
require_relative "associations/preloader"
require_relative "associations/single_preloads"

module Roundhouse
  module Runtime
    add Associations::Readers, Associations::Scopes, Associations::Targets, Associations::Checkouts, Associations::Keys, needs: "ActiveRecord"
    add Associations::Preloader, Associations::Batches, Associations::Rounds, Associations::SinglePreloads, Associations::EagerColumns, needs: "ActiveRecord"
  end
end
