# frozen_string_literal: true

require_relative "fragments/dependency_scans"
require_relative "fragments/digests"
require_relative "fragments/file_keys"
require_relative "fragments/fragment_keys"

module Roundhouse
  module Runtime
    add DependencyScans, Digests, FileKeys, FragmentKeys
  end
end
