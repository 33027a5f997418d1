# frozen_string_literal: true

require_relative "../../rails_version"

module Roundhouse
  module Runtime
    module Json
      # What Rails escapes in finished JSON so that it is safe inside HTML and JavaScript, as bits for the native side.
      module Escapes
        NONE = 0
        HTML = 1
        SEPARATORS = 2

        CHARACTERS = {HTML => ["<", ">", "&"], SEPARATORS => ["\u2028", "\u2029"]}.freeze

        # `wanted` is the `escape:` option.
        #: (untyped, Hash[Symbol, untyped]) -> Integer
        def self.for(wanted, options)
          optional = RailsVersion.optional_json_escapes?
          return NONE if optional && !wanted

          settings = ::ActiveSupport::JSON::Encoding
          html = settings.escape_html_entities_in_json
          html = options.fetch(:escape_html_entities, html) if RailsVersion.json_html_option?
          (html ? HTML : NONE) | ((!optional || settings.escape_js_separators_in_json) ? SEPARATORS : NONE)
        end

        # Rails' way, against which the native one is verified.
        #: (String, Integer) -> String
        def self.substitute(json, escapes)
          characters = CHARACTERS.flat_map { |bit, list| escapes.anybits?(bit) ? list : [] }
          escaped = characters.inject(json.b) { |text, character| text.gsub(character.b) { format("\\u%04x", character.ord) } }
          escaped.force_encoding(Encoding::UTF_8)
        end
      end
    end
  end
end
