# frozen_string_literal: true

require_relative "../rails_version"
require_relative "writes/job_arguments"
require_relative "writes/permits"
require_relative "writes/plans"
require_relative "writes/time_casts"

module Roundhouse
  module Runtime
    add Writes::Permits
    add Writes::Plans, Writes::TimeCasts, needs: "ActiveRecord"
    add Writes::JobArguments, needs: "ActiveJob"
  end
end
