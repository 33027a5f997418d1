# frozen_string_literal: true

module Roundhouse
  # A failure that the user can act on. The command line prints its message, with no backtrace, and exits with 2.
  class Error < StandardError
  end
end
