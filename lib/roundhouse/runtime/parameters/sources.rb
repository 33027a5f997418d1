# frozen_string_literal: true

require_relative "lists"
require_relative "method_guard"
require_relative "typed"

module Roundhouse
  module Runtime
    module Parameters
      # The way from a controller, or from its `params`, to the hash that a typed class reads. Each step gives nil for what it leaves to Rails.
      module Sources
        OWNER = Lists::OWNER #: String
        EXPECTS = RailsVersion.explicit_arrays? #: bool

        module Reading
          # In place of `[]`.
          #: (String) -> untyped
          def _roundhouse_read(name)
            store = @parameters
            return :as_written unless Native.class_of(store).equal?(::ActiveSupport::HashWithIndifferentAccess)

            value = Native.hash_fetch(store, name, Typed::ABSENT)
            return value if String === value

            value = store.default(name) if Typed::ABSENT.equal?(value)
            nil.equal?(value) ? nil : convert_hashes_to_parameters(name, value)
          end
        end

        PATH = Linker::FastPath.new(:typed_parameters) #: Linker::FastPath
        PATH.replaces OWNER, with: Lists::Filling
        PATH.replaces OWNER, with: Reading
        PATH.verifies_by(&:inspect)
        PATH.on_change { METHODS.each(&:forget) }
        PATH.assumptions.tap do |assume|
          assume.include Lists::PATH.assumptions
          assume.skips OWNER, :permit, :permitted?, :permitted=, :empty?, :present?, :blank?, :to_h, :convert_parameters_to_hashes, :merge, :except
          assume.skips OWNER, :expect if EXPECTS
          assume.skips "ActiveSupport::HashWithIndifferentAccess", :[], :merge, :except, :transform_values, :each
        end

        CONTROLLER = PATH.guard({"ActionController::StrongParameters" => %i[params]}) #: Linker::Guard
        METHODS = [] #: Array[MethodGuard]

        #: (String, String, Integer) -> MethodGuard
        def self.method_guard(name, digest, line) = MethodGuard.new(PATH, CONTROLLER.guarded, name.to_sym, digest, line).tap { |guard| METHODS << guard }

        # A request whose parameters are not parsed yet may raise, and must do so in the app's own method.
        #: (untyped, Linker::Guard) -> untyped
        def self.params_of(controller, guard)
          return unless ::ActionController::StrongParameters === controller && guard.covers?(controller)

          controller.instance_variable_get(:@_params) || (controller.params if parsed?(controller.instance_variable_get(:@_request)))
        end

        #: (untyped) -> bool
        def self.readable?(params) = Native.class_of(params).equal?(::ActionController::Parameters) && PATH.active?

        # For `params.permit`.
        #: (untyped) -> untyped
        def self.whole(params) = (store_of(params) if readable?(params) && Lists.usual_scalars?)

        #: (untyped) -> untyped
        def self.expectable(params) = (whole(params) if EXPECTS)

        # For `params.require(name)`.
        #: (untyped, String) -> untyped
        def self.required(params, name)
          store = whole(params) or return
          given = store_of(Native.hash_fetch(store, name, nil))
          given unless given.nil? || given.empty?
        end

        # `require` leaves parameters in place of the hash that it read.
        #: (untyped, String) -> void
        def self.wrap(params, name) = params._roundhouse_read(name)

        # For `params.expect(name => [...])`.
        #: (untyped, String) -> untyped
        def self.expected(params, name)
          store = expectable(params) or return
          store_of(Native.hash_fetch(store, name, nil))
        end

        # The result of `params.expect(name)`.
        #: (untyped, String) -> untyped
        def self.expected_text(params, name)
          store = expectable(params) or return
          value = Native.hash_fetch(store, name, nil)
          value if (String === value || Integer === value) && Native.dated_keys?(store) == false && value.present?
        end

        # The source is parameters, or a hash that Rails would have wrapped in some.
        #: (untyped) -> untyped
        def self.store_of(source)
          store = Native.class_of(source).equal?(::ActionController::Parameters) ? source.__send__(:parameters) : source
          store if Native.class_of(store).equal?(::ActiveSupport::HashWithIndifferentAccess)
        end

        # Nil if it is checked against the block's parameters, and differs.
        #: (Typed) { () -> untyped } -> Typed?
        def self.verified(typed, &)
          return typed unless PATH.verifying?

          PATH.verified(typed.to_parameters, &)
          typed if PATH.linked?
        end

        #: (untyped) -> bool
        def self.parsed?(request) = ::ActionDispatch::Request === request && request.env.key?("action_dispatch.request.parameters")

        private_class_method :parsed?
      end
    end
  end
end
