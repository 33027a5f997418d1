# frozen_string_literal: true

require_relative "translations"

module Roundhouse
  module Runtime
    module Text
      # A model's `human` name and `human_attribute_name`, with the keys for each model's attribute written once.
      # The model's ancestors, scope and names are asked for each time, since apps override them.
      module HumanNames
        ONE = {count: 1}.freeze
        NO_OPTIONS = {}.freeze #: Hash[Symbol, untyped]

        module Translation
          #: (untyped, ?untyped) -> untyped
          def human_attribute_name(attribute, options = {})
            name = (Symbol === attribute) ? attribute.name : attribute
            if PATH.active? && HumanNames.usual?(name, options)
              text = HumanNames.find(name, lookup_ancestors.map { |ancestor| [i18n_scope, ancestor.model_name.i18n_key] })
            end
            PATH.verified(text) { _roundhouse_stock_human_attribute_name(attribute) } || _roundhouse_stock_human_attribute_name(attribute, options)
          end
        end

        module Name
          #: (?untyped) -> untyped
          def human(options = {})
            return _roundhouse_stock_human(options) unless NAME.covers?(self) && Native.class_of(options).equal?(Hash) && options.empty?

            keys = i18n_keys
            return @human if keys.empty? || i18n_scope.empty?

            missing = ::ActiveModel::Translation::MISSING_TRANSLATION
            text = Translations.resolve(keys[0], nil, i18n_scope, keys.drop(1) << missing, ONE)
            text = @human if missing.equal?(text)
            (String === text) ? PATH.verified(text) { _roundhouse_stock_human(options) } : _roundhouse_stock_human(options)
          end
        end

        PATH = Linker::FastPath.new(:human_names) #: Linker::FastPath
        PATH.replaces "ActiveModel::Translation", with: Translation
        PATH.replaces "ActiveModel::Name", with: Name
        PATH.assumptions.reads "ActiveModel::Name", :MISSING_TRANSLATION
        PATH.assumptions.reads "ActiveModel::Translation", :MISSING_TRANSLATION
        PATH.on_change { @keys = Native::Memo.new(Table::LIMIT) }

        NAME = PATH.guard({"ActiveModel::Name" => %i[i18n_keys i18n_scope]}) #: Linker::Guard

        #: (untyped, untyped) -> bool
        def self.usual?(name, options)
          Native.class_of(options).equal?(Hash) && options.empty? && Text.plain?(name) && !name.empty? && !name.include?(".") &&
            !RailsVersion.raising_for_attribute_names?
        end

        # Each owner is a scope and a model's key. Nil if I18n has to find it.
        #: (String, Array[Array[untyped]]) -> String?
        def self.find(name, owners)
          key, default = @keys[name, owners] || (@keys[name, owners] = keys(name, owners))
          text = Translations.resolve(key, nil, nil, default, ONE)
          return text if String === text

          name.humanize if text == ::ActiveModel::Translation::MISSING_TRANSLATION
        end

        #: (String, Array[Array[untyped]]) -> [Symbol, Array[untyped]]
        def self.keys(name, owners)
          keys = owners.map { |scope, owner| :"#{scope}.attributes.#{owner}.#{name}" } << :"attributes.#{name}"
          [keys.fetch(0), [*keys.drop(1), ::ActiveModel::Translation::MISSING_TRANSLATION].freeze]
        end
      end
    end
  end
end
