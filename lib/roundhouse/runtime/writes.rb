# frozen_string_literal: true

require_relative "../rails_version"
require_relative "writes/assignment"
require_relative "writes/columns"
require_relative "writes/commits"
require_relative "writes/job_arguments"
require_relative "writes/job_lines"
require_relative "writes/plans"
require_relative "writes/quoted_times"
require_relative "writes/time_casts"
require_relative "writes/versions"

module Roundhouse
  module Runtime
    add Writes::Assignment, needs: "ActiveModel"
    add Writes::Columns, Writes::Commits, Writes::Plans, Writes::QuotedTimes, Writes::TimeCasts, Writes::Versions, needs: "ActiveRecord"
    add Writes::JobArguments, needs: "ActiveJob"
    add Writes::JobLines, needs: "ActiveJob::Railtie"
  end
end
