# frozen_string_literal: true

require_relative "../rails_version"
require_relative "events/broadcasts"
require_relative "events/log_levels"
require_relative "events/notifications"
require_relative "events/processing_lines"
require_relative "events/request_tags"
require_relative "events/started_lines"
require_relative "events/timing_lines"

module Roundhouse
  module Runtime
    # LogLevels must come first. After a patch, paths are linked again in this order, and linking Notifications drops every forecast.
    # Were that first, another thread could make a new forecast from LogLevels' old verdicts, and it would be kept.
    add Events::LogLevels, Events::Notifications
    add Events::Loggers, Events::Broadcasts, Events::StartedLines, Events::ProcessingLines, Events::TimingLines, Events::RequestTags
    add Events::Explaining, needs: RailsVersion.explain_subscriber
  end
end
