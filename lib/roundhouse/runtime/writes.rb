# frozen_string_literal: true

require_relative "../rails_version"
require_relative "writes/assignment"
require_relative "writes/attributes"
require_relative "writes/changes"
require_relative "writes/columns"
require_relative "writes/commits"
require_relative "writes/enqueues"
require_relative "writes/job_arguments"
require_relative "writes/job_lines"
require_relative "writes/new_jobs"
require_relative "writes/plans"
require_relative "writes/quoted_times"
require_relative "writes/rows"
require_relative "writes/saves"
require_relative "writes/stamps"
require_relative "writes/time_casts"
require_relative "writes/transactions"
require_relative "writes/versions"

module Roundhouse
  module Runtime
    add Writes::Assignment, needs: "ActiveModel"
    add Writes::Saves, Writes::Transactions, Writes::Stamps, Writes::Rows, Writes::Changes, Writes::Attributes, needs: "ActiveRecord"
    add Writes::Columns, Writes::Commits, Writes::Plans, Writes::QuotedTimes, Writes::TimeCasts, Writes::Versions, needs: "ActiveRecord"
    add Writes::JobArguments, needs: "ActiveJob"
    add Writes::NewJobs, Writes::Enqueues, Writes::JobLines, needs: "ActiveJob::Railtie"
  end
end
