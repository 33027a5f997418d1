# frozen_string_literal: true

require_relative "../error"

module Roundhouse
  module Compare
    # An HTML form, and what a browser would send for it.
    class Form
      # @rbs @node: untyped

      UNSENT_TYPES = %w[button file image reset submit].freeze

      # What is typed into an empty field of each type.
      SAMPLES = {
        "text" => "Sample <text> é", "search" => "sample", "email" => "sample@example.com", "password" => "Sample password 1", "tel" => "5550100",
        "url" => "https://example.com", "number" => "1", "date" => "2026-01-02", "time" => "03:04", "datetime-local" => "2026-01-02T03:04"
      }.freeze #: Hash[String, String]

      #: (String) -> Array[Form]
      def self.all(html)
        require "nokogiri"
        ::Nokogiri::HTML(html).css("form").map { |node| new(node) }
      end

      # The first form on the page that has all of these fields.
      #: (String, Array[String]) -> Form?
      def self.find(html, names) = all(html).find { |form| (names - form.names).empty? }

      #: (untyped) -> void
      def initialize(node)
        @node = node
      end

      #: () -> String
      def action = @node["action"].to_s

      #: () -> String
      def verb = @node["method"].to_s.casecmp?("post") ? "POST" : "GET"

      #: () -> Array[String]
      def names = @node.css("[name]").map { |field| field["name"] }

      #: () -> bool
      def deletes? = overriding_verb == "delete"

      # The same for the forms of two rows in one table.
      #: () -> Array[String?]
      def signature = [overriding_verb, *names.map { |name| name.gsub(/\d+/, "") }.uniq]

      # Values for `encode` that clear each field that is typed into.
      #: () -> Hash[String, String]
      def emptied = typed_fields.to_h { |field, _| [field["name"], ""] }

      # Values that fill in each such field that is empty, and add to the text in the others, so that there is a change to save.
      #: () -> Hash[String, String]
      def filled
        typed_fields.to_h do |field, type|
          value = values_of(field).first.to_s
          [field["name"], value.empty? ? SAMPLES.fetch(type) : "#{value}#{"0" if type == "text"}"]
        end
      end

      #: (Hash[String, untyped]) -> String
      def encode(values)
        URI.encode_www_form(defaults.reject { |name, _| values.key?(name) } + values.to_a)
      end

      private

      #: () -> String?
      def overriding_verb = @node.at_css("input[name=_method]")&.[]("value")&.downcase

      #: () -> Array[[untyped, String]]
      def typed_fields
        fields = @node.css("input[name], textarea[name]").reject { |field| field.key?("disabled") || field.key?("readonly") }
        fields.map { |field| [field, (field["type"] || "text").downcase] }.select { |_, type| SAMPLES.key?(type) }
      end

      #: () -> Array[[String, untyped]]
      def defaults
        fields = @node.css("input[name], select[name], textarea[name]").reject { |field| field.key?("disabled") }
        fields.flat_map { |field| values_of(field).map { |value| [field["name"], value] } }
      end

      #: (untyped) -> Array[String]
      def values_of(field)
        return [field.text.delete_prefix("\n")] if field.name == "textarea"
        return chosen_options(field).map { |option| option["value"] || option.text } if field.name == "select"

        case field["type"].to_s.downcase
        when *UNSENT_TYPES then []
        when "checkbox", "radio" then field.key?("checked") ? [field["value"] || "on"] : []
        else [field["value"].to_s]
        end
      end

      #: (untyped) -> Array[untyped]
      def chosen_options(select)
        chosen = select.css("option[selected]").to_a
        (chosen.empty? && !select.key?("multiple")) ? select.css("option").first(1) : chosen
      end
    end
  end
end
