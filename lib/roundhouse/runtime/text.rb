# frozen_string_literal: true

require_relative "text/captions"
require_relative "text/core_extensions"
require_relative "text/helpers"
require_relative "text/human_names"
require_relative "text/inflections"
require_relative "text/numbers"
require_relative "text/record_labels"
require_relative "text/translations"
require_relative "text/view_translations"

module Roundhouse
  module Runtime
    add Text::CoreExtensions, Text::Translations, Text::Inflections, Text::Numbers
    add Text::HumanNames, needs: "ActiveModel"
    add Text::RecordLabels, needs: "ActiveRecord"
    add Text::ViewTranslations, Text::Captions, Text::Helpers, needs: "ActionView"
  end
end
