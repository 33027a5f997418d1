# frozen_string_literal: true

require_relative "text_lanes"

RSpec.describe "inflections" do
  include TextLanes

  let(:rules) { ActiveSupport::Inflector.inflections }
  let(:slow) { /#apply_inflections/ }

  around do |example|
    registry = ActiveSupport::Inflector::Inflections
    saved = (registry.instance_variables & %i[@__instance__ @__en_instance__]).index_with { |name| registry.instance_variable_get(name) }
    copy = ActiveSupport::Inflector.inflections.dup
    # `dup` shares the list inside.
    copy.instance_variable_set(:@uncountables, copy.uncountables.class.new.tap { |list| list.add(copy.uncountables.to_a) })
    registry.instance_variable_set(:@__instance__, Concurrent::Map.new.tap { |map| map[:en] = copy })
    registry.instance_variable_set(:@__en_instance__, copy) if saved.key?(:@__en_instance__)
    example.run
  ensure
    saved.each { |name, value| registry.instance_variable_set(name, value) }
  end

  # Calls only while warm, since comparing lanes empties every memo.
  def warm = Array.new(3) { yield }.last

  it "remembers plurals and singulars" do
    expect(lowered(skipping: slow) { ["person".pluralize, "Mice".singularize, "sheep".pluralize] }).to eq(%w[people Mouse sheep])
  end

  it "gives each caller a string of its own, in its word's encoding" do
    words = lowered(skipping: slow) { ["cat".pluralize << "!", "cat".encode("US-ASCII").pluralize] }
    expect(words.map { |word| [word, word.encoding] }).to eq([["cats!", Encoding::UTF_8], ["cats", Encoding::US_ASCII]])
  end

  it "is not misled by a word that changes afterwards" do
    word = +"cat"
    warm { word.pluralize }
    expect([word.replace("dog").pluralize, "cat".pluralize]).to eq(%w[dogs cats])
  end

  it "sees new and removed rules" do
    expect { rules.irregular("cactus", "cacti") }.to change { warm { "cactus".pluralize } }.to("cacti")
    expect { rules.plurals.shift(2) }.to change { warm { "cactus".pluralize } }.from("cacti")
    expect { rules.clear(:singulars) }.to change { warm { "cats".singularize } }.to("cats")
    expect { rules.human("qty", "quantity") }.to change { warm { ["qty".humanize, "qty".titleize] } }.to(%w[Quantity Quantity])
  end

  it "sees each change to the uncountable words" do
    rules.uncountable("dog")
    expect { rules.uncountable("cat") }.to change { "cat".pluralize }.to("cat")
    expect { rules.uncountables.delete("cat") }.to change { warm { "cat".pluralize } }.to("cats")
  end

  it "sees acronyms come and go" do
    forms = -> { warm { ["my_api".camelize, "api_key".camelize(:lower), "my_api".humanize, "my_api".titleize, "MyAPIs".underscore] } }
    expect { %w[API APIs].each { |word| rules.acronym(word) } }.to change(&forms).to(["MyAPI", "apiKey", "My API", "My API", "my_apis"])
    expect { rules.acronyms.delete("api") }.to change(&forms).to(["MyApi", "apiKey", "My api", "My Api", "my_apis"])
  end

  it "keeps locales apart, and follows their fallbacks" do
    ActiveSupport::Inflector.inflections(:de) { |german| german.plural(/$/, "en") }
    expect(lowered(skipping: slow) { %i[en de de-AT pl].map { |locale| "Frau".pluralize(locale) } }).to eq(%w[Fraus Frauen Frauen Fraus])
    expect { I18n.fallbacks = [:de] }.to change { warm { "Frau".pluralize(:pl) } }.to("Frauen")
  end

  it "calls an override of a step of titleize" do
    warm { "a_b".titleize }
    ActiveSupport::Inflector.define_singleton_method(:humanize) { |*, **| "own" }
    expect("a_b".titleize).to eq("Own")
  ensure
    ActiveSupport::Inflector.singleton_class.remove_method(:humanize)
  end

  it "holds a bounded number of words" do
    table = Roundhouse::Runtime::Table.new
    (0..table.class::LIMIT).each { |number| table.store(number.to_s, number) }
    expect([table["0"], table[table.class::LIMIT.to_s]]).to eq([nil, table.class::LIMIT])
  end

  it "agrees with Rails on random words" do
    random = Random.new(3)
    rules.acronym("HTML")
    parts = %w[person Box html HTML _ _id / :: - é É sheep ies 1 s] << " "
    calls = [
      [:pluralize], [:pluralize, :de], [:singularize], [:camelize], [:camelize, false], [:camelize, :lower], [:underscore], [:classify], [:tableize],
      *[{}, {capitalize: false}, {keep_id_suffix: true}, {capitalize: nil, keep_id_suffix: 1}].map { |options| [:humanize, options] },
      [:titleize], [:titleize, {keep_id_suffix: true}]
    ]
    words = Array.new(60) { Array.new(random.rand(4)) { parts.sample(random:) }.join.force_encoding(Encoding::UTF_8) }.flat_map do |word|
      [word, word.to_sym, word.dup.force_encoding(Encoding::US_ASCII), [word.b, word.html_safe, word.encode("UTF-16LE"), "#{word}\xff", nil].sample(random:)]
    end
    slow = ActiveSupport::Inflector.instance_method(:apply_inflections)
    share = expect_same_outcomes(words.product(calls), slow:) do |word, (name, argument)|
      next ActiveSupport::Inflector.public_send(name, word, **argument) if argument.is_a?(Hash)

      ActiveSupport::Inflector.public_send(name, word, *[argument].compact)
    end
    expect(share).to be > 0.85
  end

  it "works each kind of word out once" do
    words = -> { ["a_b".camelize, "a_b".camelize(:lower), "AdminUser".underscore, "a_b".humanize, "a_b".titleize] }
    expect(kept(&words)).to eq(["AB", "aB", "admin_user", "A b", "A B"])
    substitutions = 0
    TracePoint.new(:c_call) { |point| substitutions += 1 if point.method_id.start_with?("sub", "gsub") }.enable(target_thread: Thread.current) { words.call }
    expect(substitutions).to eq(0)
  end
end
