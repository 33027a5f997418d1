# frozen_string_literal: true

require_relative "controllers/actions"
require_relative "controllers/assigns"
require_relative "controllers/branches"
require_relative "controllers/dispatch"
require_relative "controllers/heads"
require_relative "controllers/redirects"
require_relative "controllers/rendering"
require_relative "controllers/rescues"
require_relative "controllers/settings"

module Roundhouse
  module Runtime
    add Controllers::Dispatch, Controllers::Settings, Controllers::Rendering, Controllers::Assigns, Controllers::Redirects
    add Controllers::Actions, Controllers::Branches, Controllers::Heads, Controllers::Rescues
  end
end
