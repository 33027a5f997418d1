# frozen_string_literal: true

module Roundhouse
  # How the versions differ in middleware, sessions and parameters.
  module RailsVersion
    # Whether Action Dispatch validates a header's IP addresses as a list, rather than while it splits the header.
    #: () -> bool
    def self.sanitizes_ip_lists? = from?(8, 1)

    #: () -> bool
    def self.rack2? = ::Rack::RELEASE.start_with?("2.")

    # Whether Rack reads a form's body into a list of names and values, before it nests them.
    #: () -> bool
    def self.rack_form_pairs? = Gem::Version.new(::Rack::RELEASE) >= Gem::Version.new("3.2")

    # Whether the executor completes through the server's `rack.response_finished`, where it offers that.
    #: () -> bool
    def self.response_finished_hooks? = from?(8, 1)

    # The owner of the executor's hooks for the query cache.
    #: () -> String
    def self.query_cache_hooks = from?(8, 1) ? "ActiveRecord::QueryCache::ExecutorHooks." : "ActiveRecord::QueryCache."

    # Whether a session of asynchronous queries has a lock.
    #: () -> bool
    def self.locking_query_sessions? = from?(8, 0)

    # Whether the executor reports any exception, and the cause of a template's. It changed in a patch release.
    #: () -> bool
    def self.executor_unwraps_errors? = from?(8, 0) || !Linker::Definition.as_in?("7.2.2", "ActionDispatch::Executor", :call)
  end
end
