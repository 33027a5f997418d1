# frozen_string_literal: true

module Roundhouse
  # How the versions differ in views, forms, text and JSON.
  module RailsVersion
    # The instance variable that says whether a SafeBuffer is still safe, and whether it is set when it is.
    #: () -> [String, bool]
    def self.safe_buffer_mark = from?(8, 1) ? ["@html_unsafe", false] : ["@html_safe", true]

    #: () -> bool
    def self.hidden_fields_without_autocomplete? = from?(8, 1) && !!::ActionView::Base.remove_hidden_field_autocomplete

    # Whether a hidden field's `autocomplete` is a default, written first, rather than a fixed value, written last.
    #: () -> bool
    def self.hidden_fields_default_autocomplete? = from?(8, 1)

    # Whether `textarea` and `checkbox` are the helpers' names, and the older spellings their aliases.
    #: () -> bool
    def self.one_word_fields? = from?(8, 0)

    # Whether a form is written with `content_tag`, rather than appended to its start tag.
    #: () -> bool
    def self.form_is_one_element? = from?(8, 1)

    # The methods by which a field gets its name and id.
    #: () -> Array[Symbol]
    def self.field_namers = from?(8, 0) ? %i[add_default_name_and_field add_default_name_and_field_for_value] : %i[add_default_name_and_id add_default_name_and_id_for_value]

    #: () -> bool
    def self.raising_for_attribute_names? = from?(8, 0) && !!::ActiveModel::Translation.raise_on_missing_translations

    # The instance variable by which a list of uncountable words matches a word.
    #: () -> Symbol
    def self.uncountables_matcher = from?(8, 1) ? :@pattern : :@regex_array

    # Whether there are settings that put a nonce on every script and stylesheet tag.
    #: () -> bool
    def self.automatic_nonces? = from?(8, 1)

    # Whether `to_json` takes `escape:`, and U+2028 and U+2029 may be left as they are.
    #: () -> bool
    def self.optional_json_escapes? = from?(8, 1)

    # Whether `to_json` takes `escape_html_entities:`.
    #: () -> bool
    def self.json_html_option? = from?(8, 0)

    # Whether `as_json` is given frozen options.
    #: () -> bool
    def self.frozen_json_options? = from?(8, 0)
  end
end
