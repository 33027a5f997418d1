# frozen_string_literal: true

require "support/call_lanes"

# Gives each example a backend of its own.
module TextLanes
  include CallLanes

  BACKENDS = {
    plain: [],
    fallbacks: [I18n::Backend::Fallbacks],
    plural_rules: [I18n::Backend::Pluralization],
    both: [I18n::Backend::Pluralization, I18n::Backend::Fallbacks]
  }.transform_values { |modules| Class.new(I18n::Backend::Simple) { modules.each { |mod| include mod } } }.freeze

  # What I18n runs for every key that the fast path does not serve.
  I18N_LOOKUP = /Simple::Implementation#lookup/

  def self.included(group)
    group.around do |example|
      backend, fallbacks, locales = I18n.backend, I18n.fallbacks, (I18n.available_locales if I18n.available_locales_initialized?)
      I18n.available_locales = %i[en de de-AT fr-CA pl]
      I18n.fallbacks = [:en]
      I18n.with_locale(:en) { example.run }
    ensure
      I18n.backend, I18n.fallbacks, I18n.available_locales = backend, fallbacks, locales
    end
  end

  def use_backend(kind = :fallbacks, **translations)
    I18n.backend = BACKENDS.fetch(kind, kind).new.tap(&:eager_load!)
    translations.each { |locale, tree| I18n.backend.store_translations(locale, tree) }
  end

  def lowered(skipping: I18N_LOOKUP, &) = super
end
