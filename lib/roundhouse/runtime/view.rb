# frozen_string_literal: true

require_relative "view/appends"
require_relative "view/buffers"
require_relative "view/controller_calls"
require_relative "view/lookup"
require_relative "view/lookup_contexts"
require_relative "view/details_keys"
require_relative "view/render_events"
require_relative "view/templates"
require_relative "view/models"
require_relative "view/pages"
require_relative "view/partials"
require_relative "view/sanitizers"
require_relative "view/tags"
require_relative "view/links"
require_relative "view/buttons"
require_relative "view/identifiers"

module Roundhouse
  module Runtime
    add Appends, Buffers, ControllerCalls, Lookup, LookupContexts, DetailsKeys, Templates, Pages, Partials, Tags, Links, Buttons, Identifiers, Sanitizers
    add Models, needs: "ActiveRecord"
    add RenderEvents, needs: "ActiveSupport::EventReporter"
  end
end
