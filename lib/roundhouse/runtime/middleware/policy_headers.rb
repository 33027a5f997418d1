# frozen_string_literal: true

require_relative "../shared/strings"

module Roundhouse
  module Runtime
    module Middleware
      # The Content-Security-Policy header. Rails validates and joins every source for each response; here it does so once for each
      # distinct policy, with a hole for the nonce.
      module PolicyHeaders
        POLICY = "ActionDispatch::ContentSecurityPolicy"
        LIMIT = 256
        # Rails refuses a source that has whitespace.
        HOLE = "\n"

        module Policy
          #: (?untyped, ?untyped, ?untyped) -> untyped
          def build(context = nil, nonce = nil, nonce_directives = nil)
            if STEPS.covers?(self) && (nonce.nil? || Strings.ascii?(nonce))
              hole = nonce && HOLE
              pieces = PolicyHeaders.pieces(@directives, hole, nonce_directives) { _roundhouse_stock_build(nil, hole, nonce_directives) }
            end
            PATH.verified(pieces&.join(nonce || "")) { _roundhouse_stock_build(context, nonce, nonce_directives) } ||
              _roundhouse_stock_build(context, nonce, nonce_directives)
          end
        end

        PATH = Linker::FastPath.new(:policy_headers) #: Linker::FastPath
        PATH.replaces POLICY, with: Policy
        PATH.assumptions.reads POLICY, :DEFAULT_NONCE_DIRECTIVES
        PATH.on_change { @pieces = Native::Memo.new(LIMIT) }

        STEPS = PATH.guard({POLICY => %i[build_directives build_directive validate resolve_source nonce_directive?]}) #: Linker::Guard

        # The policy is the app's to change at any time, so the key is all that it says.
        #: (untyped, String?, untyped) { () -> String } -> Array[String]?
        def self.pieces(directives, hole, nonce_directives)
          known = @pieces
          known[directives, hole, nonce_directives] || ((known[directives, hole, nonce_directives] = yield.split(HOLE, -1)) if fixed?(directives))
        end

        # A source may be a proc, which is asked on every request.
        #: (untyped) -> bool
        def self.fixed?(directives)
          directives.all? do |name, sources|
            Strings.ascii?(name) && !name.include?(HOLE) && (true.equal?(sources) || (sources.instance_of?(Array) && sources.all? { |source| Strings.ascii?(source) }))
          end
        end

        private_class_method :fixed?
      end
    end
  end
end
