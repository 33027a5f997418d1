# frozen_string_literal: true

require_relative "translations"

module Roundhouse
  module Runtime
    module Text
      # The texts of labels and submit buttons, found without a Translator or a builder.
      # The model's `model_name` and `human_attribute_name` are always asked, since apps override them.
      #
      # A lowered form may call `label` and `submit` while PATH is active. They never refuse.
      module Captions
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
        PATH.replaces "ActionView::Helpers::Tags::Label::LabelBuilder", with: LabelBuilder
        PATH.replaces "ActionView::Helpers::FormBuilder", with: FormBuilder
        PATH.assumptions.skips "ActionView::Helpers::Tags::Translator", :initialize, :translate, :i18n_default, :human_attribute_name,
          :object_name, :method_and_value, :scope, :model
        PATH.assumptions.skips "I18n.", :t

        BUILDER = PATH.guard({"ActionView::Helpers::FormBuilder" => %i[object_name], "ActionView::ModelNaming" => %i[convert_to_model]}) #: Linker::Guard

        # The content of `label(object_name, method_name, value:)`, not yet escaped. Both names are strings.
        #: (untyped, String, String, ?untyped) -> untyped
        def self.label(object, object_name, method_name, value = nil)
          name = value.present? ? "#{method_name}.#{value}" : method_name
          object_name = object_name.gsub(NESTED_INDEX, '.\1') if NESTED_INDEX.match?(object_name)
          model = object.to_model if object.respond_to?(:to_model)

          key = "#{object_name}.#{name}"
          default = model ? [:"#{model.model_name.i18n_key}.#{name}", ""] : ""
          text = Translations.resolve(key, nil, "helpers.label", default, nil)
          text = ::I18n.t(key, default:, scope: "helpers.label") if Translations::REFUSED.equal?(text)
          text.presence ||
            (model.class.human_attribute_name(name) if model && model.class.respond_to?(:human_attribute_name)) ||
            method_name.humanize
        end

        # The value of `form.submit`, not yet escaped.
        #: (untyped, untyped) -> untyped
        def self.submit(object, object_name)
          object = object.to_model if object.respond_to?(:to_model)
          action = action_for(object)
          model = object.respond_to?(:model_name) ? object.model_name.human : object_name.to_s.humanize
          # `as:` and `scope:` give a form keys of its own.
          owner = (object.respond_to?(:model_name) && object_name.to_s == model.downcase) ? object.model_name.i18n_key : object_name

          key = :"helpers.submit.#{owner}.#{action}"
          default = [:"helpers.submit.#{action}", "#{action.to_s.humanize} #{model}"]
          text = Translations.resolve(key, nil, nil, default, {model:})
          Translations::REFUSED.equal?(text) ? ::I18n.t(key, model:, default:) : text
        end

        #: (untyped) -> Symbol
        def self.action_for(object)
          return :submit unless object

          object.persisted? ? :update : :create
        end
        private_class_method :action_for
      end
    end
  end
end
