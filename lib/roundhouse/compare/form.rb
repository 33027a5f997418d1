# frozen_string_literal: true

require_relative "../error"

module Roundhouse
  module Compare
    # An HTML form, and what a browser would send for it.
    class Form
      # @rbs @node: untyped

      UNSENT_TYPES = %w[button file image reset submit].freeze

      # The first form on the page that has all of these fields.
      #: (String, Array[String]) -> Form?
      def self.find(html, names)
        require "nokogiri"
        node = ::Nokogiri::HTML(html).css("form").find { |form| (names - form.css("[name]").map { |field| field["name"] }).empty? }
        new(node) if node
      end

      #: (untyped) -> void
      def initialize(node)
        @node = node
      end

      #: () -> String
      def action = @node["action"].to_s

      #: () -> String
      def verb = @node["method"].to_s.casecmp?("post") ? "POST" : "GET"

      #: (Hash[String, untyped]) -> String
      def encode(values)
        URI.encode_www_form(defaults.reject { |name, _| values.key?(name) } + values.to_a)
      end

      private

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
