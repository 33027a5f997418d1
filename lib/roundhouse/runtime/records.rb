# frozen_string_literal: true

require_relative "records/traits"
require_relative "records/loading"
require_relative "records/names"
require_relative "records/types"
require_relative "records/cache_versions"
require_relative "records/casts"
require_relative "records/flat_yaml"
require_relative "records/internals"
require_relative "records/params"
require_relative "records/readers"
require_relative "records/subclasses"
require_relative "records/timestamps"

module Roundhouse
  module Runtime
    add Records::Traits, Records::Loading, Records::Subclasses, Records::Names, Records::Types, Records::Casts, Records::Timestamps, needs: "ActiveRecord"
    add Records::Readers, Records::Internals, Records::Params, Records::FlatYaml, Records::CacheVersions, needs: "ActiveRecord"
  end
end
