# frozen_string_literal: true

require_relative "../rails_version"
require_relative "events/broadcasts"
require_relative "events/log_levels"
require_relative "events/notifications"
require_relative "events/request_tags"
require_relative "events/started_lines"
require_relative "events/timing_lines"

module Roundhouse
  module Runtime
    add Events::Notifications, Events::LogLevels, Events::Loggers, Events::Broadcasts, Events::StartedLines, Events::TimingLines
    add Events::RequestTags
    add Events::Explaining, needs: RailsVersion.explain_subscriber
  end
end
