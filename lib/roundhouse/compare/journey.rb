# frozen_string_literal: true

module Roundhouse
  module Compare
    # The requests that a test asks for: a hash such as `{get: "/articles"}`, an array of them, or a callable that takes a Browser.
    class Journey
      # @rbs @steps: Array[untyped]

      VERBS = %i[get head post put patch delete submit_form].freeze
      OPTIONS = %i[params headers as].freeze

      #: (untyped) -> void
      def initialize(requests)
        @steps = requests.is_a?(Array) ? requests : [requests]
        raise ArgumentError, "expected at least one request" if @steps.empty?

        @steps.each { |step| validate(step) unless step.respond_to?(:call) }
      end

      #: (Browser) -> void
      def call(browser)
        @steps.each do |step|
          next step.call(browser) if step.respond_to?(:call)

          verb, path = step.slice(*VERBS).first
          next browser.submit_form(path, step[:params].to_h) if verb == :submit_form

          browser.public_send(verb, path, **step.except(verb))
        end
      end

      private

      #: (untyped) -> void
      def validate(step)
        verbs = step.is_a?(Hash) ? step.slice(*VERBS) : {} #: Hash[Symbol, untyped]
        unless verbs.size == 1 && verbs.values.all?(String)
          raise ArgumentError, %(expected a request such as {get: "/articles"}, with one of #{VERBS.join(", ")}; got #{step.inspect})
        end

        allowed = verbs.key?(:submit_form) ? %i[params] : OPTIONS
        unknown = step.keys - verbs.keys - allowed
        raise ArgumentError, "unknown option #{unknown.first.inspect}; #{verbs.keys.first} takes #{allowed.join(", ")}" if unknown.any?
      end
    end
  end
end
