# frozen_string_literal: true

module Roundhouse
  # How the versions differ in routing, controllers, callbacks and events.
  module RailsVersion
    # Whether choosing a layout is told the names of the locals. It changed in a patch release.
    #: () -> bool
    def self.layouts_know_locals?
      @layouts_know_locals = !Linker::Definition.as_in?("7.2.2", "ActionView::TemplateRenderer", :resolve_layout) if @layouts_know_locals.nil?
      @layouts_know_locals
    end

    # The number for a status, as `render` finds it. Rails has its own method from a patch release.
    #: (untyped) -> Integer
    def self.status_code(status)
      response = ::ActionDispatch::Response
      response.respond_to?(:rack_status_code) ? response.rack_status_code(status) : ::Rack::Utils.status_code(status)
    end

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
