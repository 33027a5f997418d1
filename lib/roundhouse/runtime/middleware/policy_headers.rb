# frozen_string_literal: true

require "active_support/core_ext/object/deep_dup"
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
            usual = STEPS.covers?(self) && (nonce.nil? || Strings.ascii?(nonce))
            pieces = PolicyHeaders.pieces(@directives, nonce && HOLE, nonce_directives) if usual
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
        #: (untyped, String?, untyped) -> Array[String]?
        def self.pieces(directives, hole, nonce_directives)
          known = @pieces
          pieces = known[directives, hole, nonce_directives]
          return pieces || nil unless pieces.nil?

          # False leaves a policy to Rails. The table does not take even that for one that is too long, or has a proc.
          known[directives, hole, nonce_directives] = false
          return if known[directives, hole, nonce_directives].nil?

          # Copied, or a change by another thread would file one policy's header under another.
          directives, nonce_directives = directives.deep_dup, nonce_directives.deep_dup
          known[directives, hole, nonce_directives] = header(directives, hole, nonce_directives).split(HOLE, -1) if fixed?(directives)
        end

        #: (untyped, String?, untyped) -> String
        def self.header(directives, hole, nonce_directives)
          policy = ::ActionDispatch::ContentSecurityPolicy.allocate
          policy.instance_variable_set(:@directives, directives)
          policy.__send__(:_roundhouse_stock_build, nil, hole, nonce_directives)
        end

        # Whether it is all plain text, so that the holes are the only line breaks.
        #: (untyped) -> bool
        def self.fixed?(directives)
          directives.all? do |name, sources|
            Strings.ascii?(name) && !name.include?(HOLE) && (true.equal?(sources) || (sources.instance_of?(Array) && sources.all? { |source| Strings.ascii?(source) }))
          end
        end

        private_class_method :header, :fixed?
      end
    end
  end
end
