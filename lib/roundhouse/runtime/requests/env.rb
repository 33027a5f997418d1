# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Requests
      # What a fast path assumes when it reads or writes the Rack env itself, rather than through a request.
      module Env
        DIRECT = Linker::Assumptions.new #: Linker::Assumptions
        DIRECT.skips "ActionDispatch::Request.", :new
        DIRECT.skips "ActionDispatch::Request", :initialize, :env, :get_header, :set_header, :has_header?, :fetch_header

        # Covers the requests whose class takes `methods` from Rails, and reads and writes its env as Rack does.
        #: (Linker::FastPath, Hash[String, Array[Symbol]], ?also: Array[Symbol]) -> Linker::Guard
        def self.guard(path, methods, also: [])
          path.assumptions.include(DIRECT)
          path.guard(methods.merge("Rack::Request::Env" => %i[env get_header set_header has_header? fetch_header] + also))
        end
      end
    end
  end
end
