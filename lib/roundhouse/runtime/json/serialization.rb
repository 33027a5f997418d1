# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Json
      # A record's `as_json`, built as one hash rather than two. As in Rails, every reader is called before any value's `as_json`.
      module Serialization
        module Serializer
          #: (?untyped) -> untyped
          def as_json(options = nil)
            return _roundhouse_stock_as_json(options) unless Serialization.neutral?(options) && RECORD.covers?(self)

            root = include_root_in_json
            model = self.class #: untyped
            hidden = [*model.inheritance_column].map(&:to_s) if model._has_attribute?(model.inheritance_column)
            names = attribute_names_for_serialization
            names -= hidden if hidden

            hash, strings = {}, true
            names.each do |name|
              strings &&= name.instance_of?(String)
              hash[name] = read_attribute_for_serialization(name)
            end
            hash = strings ? hash.transform_values! { |value| value.as_json } : hash.as_json
            return hash unless root

            {((root == true) ? model_name.element : root) => hash}
          end
        end

        PATH = Linker::FastPath.new(:json_records) #: Linker::FastPath
        PATH.replaces "ActiveModel::Serializers::JSON", with: Serializer
        PATH.assumptions.tap do |assume|
          assume.skips "ActiveModel::Serialization", :serializable_hash
          assume.skips "Hash", :as_json
          assume.skips "Array", :index_with
          assume.expects("Active Record leaves `serializable_hash` to Active Model", watching: {"ActiveRecord::Base" => %i[serializable_hash]}) do
            method = ::ActiveRecord::Base.instance_method(:serializable_hash)
            method = method.super_method until method.owner == ::ActiveRecord::Serialization
            method.super_method&.owner == ::ActiveModel::Serialization
          end
        end

        RECORD = PATH.guard({
          "ActiveRecord::Serialization" => %i[serializable_hash],
          "ActiveModel::Serialization" => %i[serializable_attributes serializable_add_includes]
        }) #: Linker::Guard

        # `render json:` passes options even when it was given none.
        #: (untyped) -> bool
        def self.neutral?(options)
          return true if options.nil?

          options.instance_of?(Hash) && !options.default_proc && !options.key?(:root) &&
            !options[:only] && !options[:include] && options[:except].nil? && options[:methods].nil?
        end
      end
    end
  end
end
