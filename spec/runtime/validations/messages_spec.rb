# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "an error's message" do
  include CallLanes

  let(:model) do
    stub_const("Parcel", Struct.new(:weight) { include ActiveModel::Validations })
    stub_const("Letter", Class.new(Parcel))
  end

  def message(attribute = :weight, type = :too_short, **) = model.new(7).errors.add(attribute, type, count: 2, **).message

  def translating(keys, backend = I18n::Backend::Simple.new)
    original, I18n.backend = I18n.backend, backend
    backend.send(:init_translations)
    keys.each { |key, text| backend.store_translations(:en, key.split(".").reverse.inject(text) { |inner, name| {name => inner} }) }
    yield
  ensure
    I18n.backend = original
  end

  it "is found without an exception for each of the model's keys" do
    expect(lowered(skipping: /MissingTranslation::Base#initialize/) { message }).to eq "is too short (minimum is 2 characters)"
    expect(lowered(skipping: /MissingTranslation::Base#initialize/) { message(message: :blank) }).to eq "can't be blank"
  end

  it "is Rails' for generated translations and options" do
    random = Random.new(RSpec.configuration.seed)
    places = %w[models.letter.attributes.weight models.letter models.parcel.attributes.weight models.parcel messages].map { "activemodel.errors.#{_1}" } +
      %w[errors.attributes.weight errors.messages]
    texts = ["%{model} %{attribute} %{value}", {one: "one", other: "%{count}"}, {one: "one"}, "%{absent}", "", false, :"errors.messages.blank", ->(*, **) { "called" }]
    options = [{}, {}, {message: :other}, {message: "own %{value}"}, {value: 1}, {locale: :en}, {scope: :elsewhere}, {default: "unused"}]
    keys = Array.new(60) { |index| places.sample(random.rand(3), random:).to_h { |place| ["#{place}.kind#{index}", texts.sample(random:)] } }.inject(:merge)
    cases = Array.new(300) { [%i[weight weight base].sample(random:), :"kind#{random.rand(60)}", options.sample(random:)] }
    [I18n::Backend::Simple, Class.new(I18n::Backend::Simple) { include I18n::Backend::Fallbacks }].each do |backend|
      translating(keys, backend.new) do
        share = expect_same_outcomes(cases, slow: I18n::MissingTranslation::Base.instance_method(:initialize)) { |attribute, type, more| message(attribute, type, **more) }
        expect(share).to be > 0.05
      end
    end
  end

  it "follows the model's scope and names as they change" do
    translating("shop.errors.messages.too_short" => "short for a shop") do
      message
      model.define_singleton_method(:i18n_scope) { :shop }
      expect(kept { message }).to eq "short for a shop"
    end
  end
end
