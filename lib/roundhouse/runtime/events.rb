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
    # In this order, so that an audience is worked out again only after the guards of its forecast have been.
    add Events::LogLevels, Events::Notifications
    add Events::Loggers, Events::Broadcasts, Events::StartedLines, Events::ProcessingLines, Events::TimingLines, Events::RequestTags
    add Events::Explaining, needs: RailsVersion.explain_subscriber
  end
end
