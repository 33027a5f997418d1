# frozen_string_literal: true

require_relative "../view/models"
require_relative "human_names"

module Roundhouse
  module Runtime
    module Text
      # The label of a record's attribute, for a model that leaves its names to Rails. The form's keys and then the attribute's
      # are tried in one reading of the translations. It runs none of the app's code, so it can give up at any point.
      module RecordLabels
        PATH = Linker::FastPath.new(:record_labels) #: Linker::FastPath
        PATH.on_change { @paths = Native::Memo.new(Table::LIMIT) }

        RECORD = PATH.guard({"ActiveRecord::Base" => %i[model_name], "Kernel" => %i[class]}) #: Linker::Guard
        MODEL = PATH.guard({
          "ActiveModel::Naming" => %i[model_name], "ActiveModel::Translation" => %i[human_attribute_name], "Kernel" => %i[respond_to?],
          "ActiveRecord::Translation" => %i[lookup_ancestors i18n_scope], "ActiveRecord::Inheritance::ClassMethods" => %i[base_class?]
        }) #: Linker::Guard
        NAME = PATH.guard({"ActiveModel::Name" => %i[i18n_key]}) #: Linker::Guard

        # The block gives the form's key and defaults, for the model's key. Nil where the label must be found step by step.
        #: (untyped, String, String) { (Array[untyped]) -> [String, untyped] } -> String?
        def self.text(record, form, attribute)
          return unless RECORD.covers?(record) && Models.own?(record) && HumanNames::PATH.active?

          model = record.class
          name = model.model_name if MODEL.covers?(model) && model.base_class?
          return unless NAME.covers?(name) && HumanNames.usual?(attribute, HumanNames::NO_OPTIONS)

          owner = name.i18n_key
          in_form, in_model = @paths[form, attribute, owner] || (@paths[form, attribute, owner] = paths(yield([owner]), attribute, owner))
          text = Translations.either(in_form, in_model, HumanNames::ONE)
          return attribute.humanize if text.nil?

          text unless Translations::REFUSED.equal?(text) || text.blank?
        end

        #: ([String, untyped], String, untyped) -> Array[untyped]
        def self.paths(form_keys, attribute, owner)
          key, defaults = HumanNames.keys(attribute, [[:activerecord, owner]])
          [KeyPaths.of("helpers.label", form_keys[0], form_keys[1]), KeyPaths.of(nil, key, defaults)].freeze
        end
        private_class_method :paths
      end
    end
  end
end
