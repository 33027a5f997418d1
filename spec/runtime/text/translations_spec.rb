# frozen_string_literal: true

require_relative "text_lanes"

RSpec.describe "I18n.translate" do
  include TextLanes

  before do
    use_backend(
      en: {shop: {title: "Shop", hello: "Hi %{name}, 100%%", only_en: "English", items: {zero: "none", one: "an item", other: "%{count} items"}}},
      de: {shop: {title: "Laden", only_de: "Deutsch"}}
    )
  end

  it "finds a key by string, symbol and scope, in the current locale or a given one" do
    expect(lowered { [I18n.t("shop.title"), I18n.translate(:title, scope: [:shop]), I18n.t!(:title, scope: "shop", locale: "de")] }).to eq(%w[Shop Shop Laden])
    expect(lowered { I18n.with_locale(:de) { I18n.t("shop.title") } }).to eq("Laden")
  end

  it "interpolates and pluralises" do
    expect(lowered { I18n.t("shop.hello", name: "<é>") }).to eq("Hi <é>, 100%")
    expect(lowered { [0, 1, 1.0, 2.5].map { |count| I18n.t("shop.items", count:) } }).to eq(["none", "an item", "an item", "2.5 items"])
  end

  it "leaves holes and %% alone when there are no values" do
    expect(lowered { I18n.t("shop.hello") }).to eq("Hi %{name}, 100%%")
  end

  it "gives each caller a string of its own" do
    expect(lowered { I18n.t("shop.title") << "!" }).to eq("Shop!")
  end

  it "tries default keys in each locale before it falls back, and literal defaults after" do
    expect(lowered { I18n.t("shop.only_en", locale: :de, default: [:"shop.only_de", "literal"]) }).to eq("Deutsch")
    expect(lowered { I18n.t("shop.only_en", locale: :de, default: "literal") }).to eq("English")
    expect(lowered { I18n.t("shop.only_en", locale: :de, default: nil, fallback: false) }).to be_nil
  end

  it "tries no default key in a fallback that is not an available locale" do
    I18n.backend.translations[:fr] = {a: "direct", b: "by default"}
    expect(lowered { [I18n.t(:a, locale: :"fr-CA"), I18n.t(:x, locale: :"fr-CA", default: [:b, "literal"])] }).to eq(%w[direct literal])
  end

  it "asks a locale's plural rule each time" do
    form = :few
    use_backend(:both, pl: {i18n: {plural: {rule: ->(_) { form }}}, cats: {few: "%{count} koty", many: "%{count} kotów"}})
    expect(lowered { I18n.t(:cats, count: 3, locale: :pl) }).to eq("3 koty")
    form = :many
    expect(I18n.t(:cats, count: 3, locale: :pl)).to eq("3 kotów")
  end

  describe "after a change" do
    before { expect(lowered { I18n.t("shop.title") }).to eq("Shop") }

    it "sees stored translations" do
      I18n.backend.store_translations(:en, shop: {title: "Store"})
      expect(I18n.t("shop.title")).to eq("Store")
    end

    it "sees an edit made straight to the tree" do
      I18n.t(:shop)[:title] = "Edited"
      expect(I18n.t("shop.title")).to eq("Edited")
    end

    it "sees a reload" do
      I18n.reload!
      expect(I18n.t("shop.title", default: "gone")).to eq("gone")
    end

    it "loads a new backend's files" do
      I18n.backend = I18n::Backend::Simple.new
      expect([I18n.t("errors.messages.blank"), I18n.t("shop.title", default: "gone")]).to eq(["can't be blank", "gone"])
    end

    it "sees new fallbacks, and an edited chain" do
      expect(I18n.t("shop.title", locale: :pl)).to eq("Shop")
      I18n.fallbacks = I18n::Locale::Fallbacks.new(pl: :de)
      expect(I18n.t("shop.title", locale: :pl)).to eq("Laden")
      I18n.fallbacks[:pl].insert(1, :en)
      expect(I18n.t("shop.title", locale: :pl)).to eq("Shop")
    end

    it "sees a locale withdrawn" do
      I18n.available_locales = [:en]
      expect { I18n.t("shop.title", locale: :de) }.to raise_error(I18n::InvalidLocale)
    end

    it "sees another separator" do
      I18n.default_separator = "|"
      expect([I18n.t("shop|title"), I18n.t("shop.title", default: "none")]).to eq(%w[Shop none])
    ensure
      I18n.default_separator = "."
    end

    it "sees another interpolation syntax" do
      I18n.config.interpolation_patterns << /\{\{(\w+)\}\}/
      expect(kept { I18n.t(:x, default: "{{a}}", a: 1) }).to eq("1")
    ensure
      I18n.config.interpolation_patterns.pop
    end

    it "sees a module that the backend takes on" do
      I18n.backend.extend(I18n::Backend::Cascade)
      expect(I18n.t("shop.deep.title", cascade: true)).to eq("Shop")
      I18n.backend.define_singleton_method(:lookup) { |*| "live" }
      expect(I18n.t("shop.title")).to eq("live")
    end
  end

  describe "what stays live" do
    it "calls a Proc once for each look-up, as an entry, a default or a value" do
      calls = 0
      counter = proc { (calls += 1).to_s }
      I18n.backend.store_translations(:en, counter:)
      expect([I18n.t(:counter), I18n.t(:counter), I18n.t(:x, default: counter), I18n.t("shop.hello", name: counter)]).to eq(["1", "2", "3", "Hi 4, 100%"])
    end

    it "follows links" do
      I18n.backend.store_translations(:en, store: :shop)
      expect(kept { I18n.t("store.title") }).to eq("Shop")
    end

    it "reads a chained key-value store each time" do
      store = {}
      I18n.backend = I18n::Backend::Chain.new(I18n::Backend::KeyValue.new(store), I18n.backend)
      expect(kept { I18n.t("shop.title") }).to eq("Shop")
      store["en.shop.title"] = '"From the store"'
      expect(I18n.t("shop.title")).to eq("From the store")
    end

    it "runs a module that stands behind Fallbacks" do
      shouting = Module.new { def translate(...) = super.upcase }
      use_backend(Class.new(I18n::Backend::Simple) { include I18n::Backend::Fallbacks, shouting }, en: {a: "quiet"})
      expect(kept { I18n.t(:a) }).to eq("QUIET")
    end

    it "tells `on_fallback` of each fallback" do
      seen = []
      I18n.backend.define_singleton_method(:on_fallback) { |from, to, *| seen << [from, to] }
      I18n.t("shop.only_en", locale: :de)
      expect(seen).to eq([%i[de en]])
    end

    it "shows an override of `I18n.translate` each default key" do
      keys = []
      I18n.define_singleton_method(:translate) { |key, **options| super(key, **options).tap { keys << key } }
      expect([I18n.t(:x, default: :"shop.title"), keys]).to eq(["Shop", [:"shop.title"]])
    ensure
      I18n.singleton_class.remove_method(:translate)
    end

    it "shows an override of `I18n.handle_exception` each default key that is missing" do
      keys = []
      I18n.define_singleton_method(:handle_exception) do |handling, error, *rest|
        keys << error.key
        super(handling, error, *rest)
      end
      expect(kept { I18n.t(:x, default: [:y, :"shop.title"]) }).to eq("Shop")
      expect(keys).to eq([:y] * 4)
    ensure
      I18n.singleton_class.remove_method(:handle_exception)
    end

    it "hands a missing key or value to I18n" do
      expect(kept { I18n.t("shop.nope") }).to eq("Translation missing: en.shop.nope")
      expect(kept { I18n.t("shop.nope", exception_handler: ->(error, *) { error.key }) }).to eq("shop.nope")
      expect { kept { I18n.t!("shop.nope") } }.to raise_error(I18n::MissingTranslationData)
      expect { kept { I18n.t("shop.hello", other: 1) } }.to raise_error(I18n::MissingInterpolationArgument)
    end
  end

  describe "with random trees and options" do
    let(:random) { Random.new(6) }
    let(:names) { %i[a b c d] }

    def pick(*choices) = choices.sample(random:)

    def rarely(usual, *odd) = (random.rand < 0.12) ? pick(*odd) : usual

    def text
      pieces = Array.new(random.rand(4)) { rarely(pick("x", " é", "%{name}", "%{count}", "%%", "<b>"), "%", "%{scope}", "%<count>d", "%{a|b}", "{", "%{locale}", "\\1") }
      string = pieces.join.force_encoding(Encoding::UTF_8)
      rarely(string, string.html_safe, string.b, string.encode("ISO-8859-1"), string.encode("UTF-16LE"), "#{string}\xff", string.freeze)
    end

    def entry(depth)
      case random.rand(10)
      when 0..2 then (depth > 0) ? tree(depth - 1) : text
      when 3, 4 then %i[zero one few other attributes 1].select { |form| random.rand < ((form == :other) ? 0.95 : 0.6) }.index_with { rarely(text, nil, {one: "deep"}, :leaf) }
      else rarely(text, nil, false, true, 7, [text, 1], :leaf, ->(*, **) { "called" }, 1..2)
      end
    end

    def tree(depth) = names.sample(3, random:).index_with { entry(depth) }.merge(:leaf => "leaf", 1 => "one", :true => "yes") # standard:disable Lint/BooleanSymbol

    def key = Array.new(pick(1, 1, 1, 2)) { rarely(pick(*names), "", "1", "true", "é") }.join(".")

    def value = rarely(pick("Ann", "é<", 3, :sym), nil, 1.5, "<i>".html_safe, "\xff", "é".b, "é".encode("UTF-16LE"), [1], true, ->(_) { "called" })

    def default = rarely(pick(key.to_sym, key.to_sym, text), nil, false, 5, {}, {one: "1", other: "n"}, [], [key.to_sym], ->(*, **) { "called" })

    def options
      {
        locale: [0.6, -> { rarely(pick(:en, :de, :"de-AT", :"fr-CA", :pl), "de", nil, false, :xx) }],
        scope: [0.2, -> { rarely(pick(key, key.to_sym, [key.to_sym]), nil, "", [], [nil, [:a]], 1) }],
        default: [0.6, -> { pick(default, Array.new(random.rand(4)) { default }) }],
        count: [0.5, -> { rarely(pick(0, 1, 2, 5), 1.0, 0.0, nil, false, "1", 1r) }],
        name: [0.6, -> { value }],
        fallback: [0.1, -> { pick(true, false, nil) }]
      }.filter_map { |name, (chance, make)| [name, make.call] if random.rand < chance }.to_h.merge(rarely({}, switch))
    end

    def switch = {pick(:raise, :throw, :object, :format, :resolve, :deep_interpolation, :skip_interpolation, "name") => pick(true, false)}

    TextLanes::BACKENDS.each_key do |kind|
      it "agrees with I18n on a backend with #{kind.to_s.tr("_", " ")}" do
        shares = Array.new(6) do
          use_backend(kind, **%i[en de de-AT pl].index_with { tree(1) })
          I18n.backend.translations[:fr] = tree(1)
          I18n.backend.store_translations(:pl, i18n: {plural: {rule: ->(count) { (count == 2) ? :few : :many }}})
          cases = Array.new(500) { [rarely(pick(key, key.to_sym), nil, [key, key], 1, "\xff", key.html_safe), options] }
          expect_same_outcomes(cases, slow: I18n::Backend::Base.instance_method(:translate)) { |key, options| I18n.t(key, **options) }
        end
        expect(shares.sum / shares.size).to be > 0.25
      end
    end
  end
end
