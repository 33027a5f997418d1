# frozen_string_literal: true

require_relative "text_input"
require_relative "toggles"

module Roundhouse
  module Runtime
    module Forms
      # `text_field` and its kin. They are the view's helpers, so every builder's calls end here, whatever its class.
      module Fields
        PATH = Linker::FastPath.new(:fields) #: Linker::FastPath
        VIEW = Kind.use_in(PATH)

        #: (String, *Hash[String, Array[Symbol]]) -> Kind
        def self.kind(name, *tables) = Kind.new(PATH, VIEW, name, *tables)

        # `methods` names what each class on the way down from TextField adds.
        #: (String, **Array[Symbol]) -> Kind
        def self.text_kind(name, **methods)
          kind(name, PLACEHOLDER, {"#{TAGS}::TextField" => %i[render field_type]}, methods.transform_keys { |owner| "#{TAGS}::#{owner}" })
        end

        #: (String, *Symbol) -> Kind
        def self.moment_kind(name, *methods)
          text_kind(name, :DatetimeField => %i[render datetime_value parse_datetime], name.to_sym => [:format_datetime, *methods])
        end
        private_class_method :kind, :text_kind, :moment_kind

        PLACEHOLDER = {"#{TAGS}::Placeholderable" => %i[initialize]}.freeze
        CHECKABLE = {"#{TAGS}::Checkable" => %i[input_checked?]}.freeze

        TEXT = text_kind("TextField")
        EMAIL = text_kind("EmailField")
        URL = text_kind("UrlField")
        TELEPHONE = text_kind("TelField")
        PASSWORD = text_kind("PasswordField", PasswordField: %i[render])
        HIDDEN = text_kind("HiddenField", HiddenField: %i[render])
        SEARCH = text_kind("SearchField", SearchField: %i[render])
        FILE = text_kind("FileField", FileField: %i[render])
        COLOR = text_kind("ColorField", ColorField: %i[render validate_color_string])
        NUMBER = text_kind("NumberField", NumberField: %i[render])
        RANGE = text_kind("RangeField", NumberField: %i[render])
        DATE = moment_kind("DateField")
        MONTH = moment_kind("MonthField")
        WEEK = moment_kind("WeekField")
        TIME = moment_kind("TimeField", :initialize)
        DATETIME = moment_kind("DatetimeLocalField", :initialize)
        TEXTAREA = kind("TextArea", PLACEHOLDER, {"#{TAGS}::TextArea" => %i[render]})
        RADIO_BUTTON = kind("RadioButton", CHECKABLE, {"#{TAGS}::RadioButton" => %i[initialize render checked?]})
        CHECKBOX = kind("CheckBox", CHECKABLE, {"#{TAGS}::CheckBox" => %i[initialize render checked? hidden_field_for_checkbox]})

        module FormHelper
          textarea, checkbox = RailsVersion.one_word_fields? ? %i[textarea checkbox] : %i[text_area check_box]

          # Written out, so that each helper has call sites of its own.
          {
            :text_field => %i[TEXT text], :email_field => %i[EMAIL text], :url_field => %i[URL text],
            :telephone_field => %i[TELEPHONE text], :password_field => %i[PASSWORD password], :hidden_field => %i[HIDDEN hidden],
            :search_field => %i[SEARCH search], :color_field => %i[COLOR color], :number_field => %i[NUMBER number],
            :range_field => %i[RANGE number], :date_field => %i[DATE moment], :month_field => %i[MONTH moment],
            :week_field => %i[WEEK moment], :time_field => %i[TIME moment], :datetime_field => %i[DATETIME moment],
            textarea => %i[TEXTAREA textarea]
          }.each do |helper, (kind, sort)|
            module_eval <<~RUBY, __FILE__, __LINE__ + 1
              def #{helper}(object_name, method, options = {})
                field = TextInput.for(#{kind}, self, object_name, method, options)
                return _roundhouse_stock_#{helper}(object_name, method, options) unless field

                field.verified(field.#{sort}) { |given| _roundhouse_stock_#{helper}(object_name, method, given) }
              end
            RUBY
          end

          module_eval <<~RUBY, __FILE__, __LINE__ + 1
            def #{checkbox}(object_name, method, options = {}, checked = "1", unchecked = "0")
              field = Checkbox.for(CHECKBOX, self, object_name, method, options)
              return _roundhouse_stock_#{checkbox}(object_name, method, options, checked, unchecked) unless field

              field.verified(field.render(checked, unchecked)) { |given| _roundhouse_stock_#{checkbox}(object_name, method, given, checked, unchecked) }
            end
          RUBY

          #: (untyped, untyped, untyped, ?untyped) -> untyped
          def radio_button(object_name, method, choice, options = {})
            field = RadioButton.for(RADIO_BUTTON, self, object_name, method, options)
            return _roundhouse_stock_radio_button(object_name, method, choice, options) unless field

            field.verified(field.render(choice)) { |given| _roundhouse_stock_radio_button(object_name, method, choice, given) }
          end

          #: (untyped, untyped, ?untyped) -> untyped
          def file_field(object_name, method, options = {})
            return _roundhouse_stock_file_field(object_name, method, options) unless PATH.active?

            own = convert_direct_upload_option_to_url({include_hidden: multiple_file_field_include_hidden}.merge!(options))
            field = TextInput.for(FILE, self, object_name, method, own)
            return FILE.tag_class.new(object_name, method, self, own).render unless field

            field.verified(field.file) { |given| FILE.tag_class.new(object_name, method, self, given).render }
          end

          alias_method :phone_field, :telephone_field
          alias_method :datetime_local_field, :datetime_field
          if RailsVersion.one_word_fields?
            alias_method :text_area, :textarea
            alias_method :check_box, :checkbox
          end
        end

        PATH.replaces HELPER, with: FormHelper
      end
    end
  end
end
