# frozen_string_literal: true

require_relative "front_end"

module Roundhouse
  # What is linked in a process, and why the rest is not.
  class Status
    # The names of the fast paths that are on.
    attr_reader :linked #: Array[Symbol]
    # For each fast path that is off, the cause.
    attr_reader :unlinked #: Hash[Symbol, String]
    # What is wrong with the tree, or why there is none in use.
    attr_reader :problem #: String?

    #: (?linked: Array[Symbol], ?unlinked: Hash[Symbol, String], ?problem: String?) -> void
    def initialize(linked: [], unlinked: {}, problem: nil)
      @linked = linked
      @unlinked = unlinked
      @problem = problem
    end

    #: () -> bool
    def linked? = linked.any?

    #: () -> String
    def to_s
      causes = unlinked.keys.group_by { |name| unlinked[name] }.map { |cause, names| "Not linked: #{names.join(", ")} (#{cause})" }
      summary = linked? ? "linked #{linked.size} fast paths" : "running on stock #{FrontEnd.current.name}"
      [[summary, *causes].join(". "), problem].compact.join(linked? ? ". However, " : ": ")
    end
  end
end
