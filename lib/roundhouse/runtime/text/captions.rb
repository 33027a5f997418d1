# frozen_string_literal: true

require_relative "../view/models"
require_relative "record_labels"
require_relative "translations"

module Roundhouse
  module Runtime
    module Text
      # The texts of labels and submit buttons, found without a Translator or a builder.
      # The model's `model_name` and `human_attribute_name` are always asked, since apps override them.
      module Captions
        LABEL_BUILDER = "ActionView::Helpers::Tags::Label::LabelBuilder"
        NESTED_INDEX = /\[(.*)_attributes\]\[\d+\]/ #: Regexp

        module LabelBuilder
          #: () -> untyped
          def translation
            return _roundhouse_stock_translation unless PATH.active?

            PATH.verified(Captions.label(object, @object_name, @method_name, @tag_value)) { _roundhouse_stock_translation }
          end
        end

        module FormBuilder
          private

          #: () -> untyped
          def submit_default_value
            return _roundhouse_stock_submit_default_value unless BUILDER.covers?(self)

            PATH.verified(Captions.submit(@object, @object_name)) { _roundhouse_stock_submit_default_value }
          end
        end

        PATH = Linker::FastPath.new(:captions) #: Linker::FastPath
        PATH.replaces LABEL_BUILDER, with: LabelBuilder
        PATH.replaces "ActionView::Helpers::FormBuilder", with: FormBuilder
        PATH.assumptions.skips "ActionView::Helpers::Tags::Translator", :initialize, :translate, :i18n_default, :human_attribute_name,
          :object_name, :method_and_value, :scope, :model
        PATH.assumptions.skips "I18n.", :t
        PATH.assumptions.skips "#{LABEL_BUILDER}.", :new
        PATH.assumptions.skips "String", :humanize
        PATH.on_change { @label_keys, @submit_keys = Native::Memo.new(Table::LIMIT), Native::Memo.new(Table::LIMIT) }

        BUILDER = PATH.guard({"ActionView::Helpers::FormBuilder" => %i[object_name], "ActionView::ModelNaming" => %i[convert_to_model]}) #: Linker::Guard

        LABEL = PATH.guard({LABEL_BUILDER => %i[initialize translation object]}) #: Linker::Guard

        # What Rails' builder of labels would give. One is made only if it has been patched.
        #: (untyped, String, String, untyped, untyped) -> untyped
        def self.for_label(view, object_name, method_name, object, value)
          builder = ::ActionView::Helpers::Tags::Label::LabelBuilder
          text = label(object, object_name, method_name, value) if LABEL.covers?(@specimen ||= builder.allocate)
          PATH.verified(text) { builder.new(view, object_name.dup, method_name.dup, object, value).translation } ||
            builder.new(view, object_name.dup, method_name.dup, object, value).translation
        end

        # The content of `label(object_name, method_name, value:)`, not yet escaped. Both names are strings.
        #: (untyped, String, String, ?untyped) -> untyped
        def self.label(object, object_name, method_name, value = nil)
          text = RecordLabels.text(object, object_name, method_name) { |owner| label_keys(object_name, method_name, owner) } if value.nil?
          return text if text

          name = value.present? ? "#{method_name}.#{value}" : method_name
          model = object.to_model if Models.responds?(object, :to_model)
          owner = model ? [model.model_name.i18n_key] : nil
          key, default = @label_keys[object_name, name, owner] || (@label_keys[object_name, name, owner] = label_keys(object_name, name, owner))
          text = Translations.resolve(key, nil, "helpers.label", default, nil)
          text = ::I18n.t(key.dup, default: default.deep_dup, scope: "helpers.label") if Translations::REFUSED.equal?(text)
          text.presence ||
            (model.class.human_attribute_name(name) if model && model.class.respond_to?(:human_attribute_name)) ||
            method_name.humanize
        end

        # The value of `form.submit`, not yet escaped.
        #: (untyped, untyped) -> untyped
        def self.submit(object, object_name)
          object = Models.of(object)
          action = action_for(object)
          model = Models.responds?(object, :model_name) ? object.model_name.human : object_name.to_s.humanize
          # `as:` and `scope:` give a form keys of its own.
          owner = (Models.responds?(object, :model_name) && object_name.to_s == model.downcase) ? object.model_name.i18n_key : object_name

          key, general = @submit_keys[owner, action] || (@submit_keys[owner, action] = [:"helpers.submit.#{owner}.#{action}", :"helpers.submit.#{action}"])
          text = Native.plain?(model) ? Translations.resolve(key, nil, nil, general, {model:}) : Translations::REFUSED
          Translations::REFUSED.equal?(text) ? ::I18n.t(key, model:, default: [general, "#{action.to_s.humanize} #{model}"]) : text
        end

        #: (String, String, Array[untyped]?) -> [String, untyped]
        def self.label_keys(object_name, name, owner)
          ["#{object_name.gsub(NESTED_INDEX, '.\1')}.#{name}".freeze, owner ? [:"#{owner.first}.#{name}", ""].freeze : ""]
        end

        #: (untyped) -> Symbol
        def self.action_for(object)
          return :submit unless object

          object.persisted? ? :update : :create
        end
        private_class_method :label_keys, :action_for
      end
    end
  end
end
