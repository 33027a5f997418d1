# frozen_string_literal: true

module Roundhouse
  # How the versions differ in routing, controllers, callbacks and events.
  module RailsVersion
    # The owner and name of the method that halts a chain of callbacks on `throw :abort`, or that makes the proc which does.
    #: () -> [String, Symbol]
    def self.default_terminator
      chain = "ActiveSupport::Callbacks::CallbackChain"
      from?(8, 1) ? ["#{chain}::DefaultTerminator", :call] : [chain, :default_terminator]
    end

    # Whether the router tells a request its route, rather than that route's pattern, and unescapes segments with CGI.
    #: () -> bool
    def self.request_knows_route? = from?(8, 1)

    # Whether Action Dispatch parses parameters itself, rather than through Rack's `GET` and `POST`.
    #: () -> bool
    def self.param_builder? = from?(8, 0)

    # Whether Rails' own subscribers pass events on to `Rails.event`.
    #: () -> bool
    def self.structured_events? = from?(8, 1)

    # The constant by which an app has the subscriber that collects statements for `explain`. From 8.1 it subscribes only when needed.
    #: () -> String
    def self.explain_subscriber = from?(8, 1) ? "ActiveRecord::ExplainSubscriber" : "ActiveRecord"
  end
end
