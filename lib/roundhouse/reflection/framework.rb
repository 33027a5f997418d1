# frozen_string_literal: true

module Roundhouse
  module Reflection
    # Which methods are Rails' own.
    module Framework
      GEMS = %w[actionmailer actionpack actionview activemodel activerecord activesupport].freeze #: Array[String]

      #: (UnboundMethod) -> bool
      def self.rails?(method)
        @folders ||= Gem.loaded_specs.values_at(*GEMS).compact.map { |spec| "#{spec.full_gem_path}/" }
        method.source_location&.first.to_s.start_with?(*@folders)
      end

      # For each kind of receiver. Those that every object or list has are left out.
      #: () -> Hash[Symbol, Array[Symbol]]
      def self.methods_by_receiver
        classes = {view: ::ActionView::Base, controller: ::ActionController::Base}
        classes.update(record: ::ActiveRecord::Base, relation: ::ActiveRecord::Relation) if Object.const_defined?(:ActiveRecord)
        classes.transform_values do |klass|
          names = klass.instance_methods + klass.private_instance_methods - Array.instance_methods - Object.private_instance_methods
          names.select { |name| rails?(klass.instance_method(name)) }
        end
      end
    end
  end
end
