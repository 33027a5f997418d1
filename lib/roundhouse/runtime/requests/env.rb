# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Requests
      # What a fast path assumes when it reads or writes the Rack env itself, rather than through a request.
      module Env
        DIRECT = Linker::Assumptions.new #: Linker::Assumptions
        DIRECT.skips "ActionDispatch::Request.", :new
        DIRECT.skips "ActionDispatch::Request", :initialize, :env, :get_header, :set_header, :has_header?, :fetch_header
      end
    end
  end
end
