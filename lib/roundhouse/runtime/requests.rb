# frozen_string_literal: true

require_relative "requests/accept_headers"
require_relative "requests/browser_checks"
require_relative "requests/content_types"
require_relative "requests/formats"
require_relative "requests/freshness"
require_relative "requests/header_names"
require_relative "requests/hosts"
require_relative "requests/mime_types"
require_relative "requests/parameter_filters"
require_relative "requests/parameters"
require_relative "requests/responses"

module Roundhouse
  module Runtime
    add Requests::Formats, Requests::Freshness, Requests::MimeTypes
    add Requests::BrowserChecks, Requests::ContentTypes, Requests::HeaderNames, Requests::ParameterFilters
    add Requests::AcceptHeaders, Requests::Hosts, Requests::Parameters, Requests::Responses
  end
end
