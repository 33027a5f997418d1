# frozen_string_literal: true

require_relative "../shared/table"
require_relative "../text/translations"

module Roundhouse
  module Runtime
    module Validations
      # An error's message. Rails first tries the model's own keys, which nearly always miss, and I18n builds and throws an
      # exception for each miss. Here the translations are walked instead. No message is kept, only the keys.
      module Messages
        # The last default, which is found if no key is. It is a bignum, so no translation can be the same object.
        MISSED = 2**64

        module Error
          #: (untyped, untyped, untyped, Hash[untyped, untyped]) -> untyped
          def generate_message(attribute, type, base, options)
            message = options[:message]
            usual = PATH.active? && Symbol === attribute && Symbol === (message || type) && base.class.respond_to?(:i18n_scope)
            return _roundhouse_stock_generate_message(attribute, type, base, options) unless usual

            type = options.delete(:message) if message
            value = base.read_attribute_for_validation(attribute) unless attribute == :base
            values = {model: base.model_name.human, attribute: base.class.human_attribute_name(attribute, {base:}), value:, object: base}.merge!(options)
            own, general = Messages.keys(base.class, attribute, type)
            text = Messages.first_of(own, values) unless Messages.all_miss?(own, values)
            return text unless text.nil?

            values[:default] = general.drop(1)
            ::I18n.translate(general.first, **values)
          end
        end

        PATH = Linker::FastPath.new(:error_messages) #: Linker::FastPath
        PATH.replaces "ActiveModel::Error.", with: Error
        PATH.assumptions.skips "String", :remove
        PATH.on_change { @keys = Native::Memo.new(Table::LIMIT) }

        # The keys in the model's scope, and those that Rails tries if they all miss.
        #: (untyped, Symbol, Symbol) -> [Array[Symbol], Array[Symbol]]
        def self.keys(model, attribute, type)
          scope = model.i18n_scope.to_s
          names = model.lookup_ancestors.map { |ancestor| ancestor.model_name.i18n_key }
          @keys[scope, names, attribute, type] || (@keys[scope, names, attribute, type] = build_keys(scope, names, attribute.name.gsub(/\[\d+\]/, ""), type))
        end

        # False also where only I18n can say.
        #: (Array[Symbol], Hash[untyped, untyped]) -> bool
        def self.all_miss?(keys, values)
          found = Text::Translations.translate(keys.first, nil, {**values, default: [*keys.drop(1), MISSED]}) unless values.key?(:locale)
          MISSED.equal?(found) && PATH.verified(true) { first_of(keys, values).nil? }
        end

        # I18n's own search. Nil if every key misses.
        #: (Array[Symbol], Hash[untyped, untyped]) -> untyped
        def self.first_of(keys, values)
          catch(:exception) { return ::I18n.translate(keys.first, **values, default: keys.drop(1), throw: true) }
          nil
        end

        #: (String, Array[untyped], String, Symbol) -> [Array[Symbol], Array[Symbol]]
        def self.build_keys(scope, names, attribute, type)
          own = names.flat_map { |name| [:"#{scope}.errors.models.#{name}.attributes.#{attribute}.#{type}", :"#{scope}.errors.models.#{name}.#{type}"] }
          own << :"#{scope}.errors.messages.#{type}"
          [own, own + [:"errors.attributes.#{attribute}.#{type}", :"errors.messages.#{type}"]]
        end

        private_class_method :build_keys
      end
    end
  end
end
