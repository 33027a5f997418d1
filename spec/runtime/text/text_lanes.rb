# frozen_string_literal: true

require "support/lanes"

# Compares calls that need no request, and gives each example a backend of its own.
module TextLanes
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

  # Everything that a caller could tell two results apart by.
  def outcome
    describe_value(catch(:exception) { yield })
  rescue => error
    [error.class, error.message.gsub(/0x\h+/, "0x")]
  end

  def describe_value(value)
    case value
    when String then [value.class, value.encoding, value.html_safe?, value.frozen?, value.b]
    when Array then value.map { |item| describe_value(item) }
    when Exception then [value.class, value.message]
    else [value.class, value]
    end
  end

  def calls_in(&)
    calls = Set.new
    TracePoint.new(:call) { |point| calls << "#{point.defined_class.name}##{point.method_id}" }.enable(target_thread: Thread.current, &)
    calls
  end

  # The block's result, once both lanes agree on it and the warm lowered lane has been seen to avoid what stock calls.
  def lowered(skipping: I18N_LOOKUP, &block)
    expect_same_outcome(&block)
    expect(Roundhouse.stock { calls_in(&block) }).to include(skipping)
    2.times { block.call }
    expect(calls_in(&block).grep(skipping)).to be_empty
    block.call
  end

  # The block's result, for a case that is left to Rails.
  def kept(&)
    expect_same_outcome(&)
    yield
  end

  def expect_same_outcome(&)
    expected = Roundhouse.stock { outcome(&) }
    2.times { expect(outcome(&)).to eq(expected) }
  end

  # Returns the share of cases for which the lowered lane avoided `slow`, an unbound method.
  def expect_same_outcomes(cases, slow:)
    expected = Roundhouse.stock { cases.map { |item| outcome { yield item } } }
    reached = false
    trace = TracePoint.new(:call) { reached = true }
    fast = trace.enable(target: slow) do
      cases.zip(expected).count do |item, stock|
        cold = outcome { yield item }
        reached = false
        warm = outcome { yield item }
        expect([item, cold, warm]).to eq([item, stock, stock]) unless cold == stock && warm == stock
        !reached
      end
    end
    fast.fdiv(cases.size)
  end
end
