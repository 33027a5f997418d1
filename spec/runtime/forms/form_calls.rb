# frozen_string_literal: true

require "support/markup_calls"

# Generates the Ruby source of calls to the form helpers, to be run by a `FormCalls::Run`.
class FormCalls
  TEXT_FIELDS = %w[text text text email url phone password hidden search color number range file date month week time datetime_local].freeze
  OBJECT_NAMES = ['"post"', ":post", '"post[tags_attributes][0]"', '""', "nil", '"a b<"', '"1a"', '" "'].freeze
  ODD_OBJECT_NAMES = ['"post[]"', '"post[a[]]"', '"é"', '"post".html_safe', '"post".b', "1", '"post[]\n"', '"".encode("UTF-16LE")'].freeze
  METHODS = [":title", ":title", '"title"', ":draft?", ":author_id", ":unknown", ":secret"].freeze
  ODD_METHODS = ['""', "nil", ":é", '"title".html_safe', '"a b"'].freeze
  KEYS = %w[
    :id "id" :name :value "value" :class :size :maxlength :type :index :namespace :multiple :disabled :required :placeholder :checked
    :for :form :include_hidden :autocomplete :skip_default_ids :allow_method_names_outside_object
  ].freeze
  ODD_KEYS = %w[:in :within :min :max :autosave :onsearch :accept :include_seconds "name" "placeholder" "object" :data :escape 1 nil].freeze
  SELECT_KEYS = %w[:selected :selected :disabled :include_blank :prompt :required :multiple :size :include_hidden :skip_default_ids].freeze
  USUAL_VALUES = ["nil", "true", "false", "1", '"1"', '"a"', '"<é>"', '"hidden"', '"checked"', '"2x3"', '"#AaBbCc"', '""'].freeze
  STRUCTURES = ["1..5", '["a", 1]', "[]", "{a: 1}", "Time.utc(2027, 1, 1, 3, 4, 5)", "Date.new(2027, 1, 1)", '"2027-01-01"'].freeze
  VALUES = USUAL_VALUES * 8 + STRUCTURES * 2 + MarkupCalls::PLAIN_VALUES
  ODD_VALUES = MarkupCalls::ODD_VALUES.grep_v(/Subject/) + ["noisy"]

  # Runs one call, and describes all that it did.
  class Run
    # Notes everything that it is asked, and how.
    class Record
      def initialize(log, value, typed:, invalid:)
        @log = log
        @answers = {title: value, draft?: value, author_id: value, to_param: "7", errors: self, "[]": invalid ? ["is wrong"] : []}
        @answers.update(title_before_type_cast: "typed", title_came_from_user?: typed) unless typed.nil?
      end

      def respond_to?(name, all = false)
        @log << [:respond_to?, name.inspect]
        @answers.key?(name.to_sym) || super
      end

      def respond_to_missing?(*) = false

      def method_missing(name, *arguments)
        @log << [name, arguments.inspect]
        @answers.fetch(name) { raise NoMethodError, name.to_s }
      end

      def to_param = method_missing(:to_param)

      def inspect = "record"
      alias_method :to_s, :inspect

      private

      def secret = "secret"
    end

    Noisy = Struct.new(:log) do
      def to_s = "<noisy>".tap { log << :to_s }
      def as_json(*) = "json"
      def inspect = "noisy"
    end

    Item = Struct.new(:id, :name)

    attr_reader :view

    def initialize(view)
      @view, @log, @given = view, [], []
      view.instance_variable_set(:@post, nil)
      view.instance_variable_set(:@log, @log)
    end

    def describe(source) = outcome { instance_eval(source) }

    def outcome
      html = yield
      [html.class, html.try(:encoding), html.html_safe?, html.try(:b), @given.inspect, @log]
    rescue => error
      [error.class, error.message.gsub(/0x\h+/, "0x"), @given.inspect, @log]
    end

    def builder(name, object, options) = ActionView::Helpers::FormBuilder.new(name, object, view, options)

    def record(value, **) = Record.new(@log, value, **)

    def assigned(record) = view.instance_variable_set(:@post, record).then { nil }

    def noisy = Noisy.new(@log)

    def given(argument) = argument.tap { @given << argument }

    def item(...) = Item.new(...)
  end

  # Notes the state of the `Tags::` object, leaving out what Rails works out only when it needs it.
  ERROR_PROC = proc do |html, tag|
    variables = tag.instance_variables - %i[@template_object @tag_builder @sanitized_method_name]
    @log << [tag.class, variables.sort.map { |name| [name, tag.instance_variable_get(name)] }.inspect.gsub(/0x\h+/, "0x")]
    "<div>#{html}</div>".then { |text| (text.size % 2).zero? ? text.html_safe : text }
  end

  def initialize(seed)
    @random = Random.new(seed)
  end

  def text_field = field("#{pick(TEXT_FIELDS)}_field", options)

  def text_area = field("text_area", options)

  def check_box = field("check_box", options, *Array.new(@random.rand(3)) { value })

  def radio_button = field("radio_button", value, options)

  def label = "#{field("label", pick(["nil", "nil", value, hash(KEYS)]), options)} #{pick(["", "", "", "{ |it| it.translation }", "{ #{value} }"])}"

  def select = field("select", choices, options(SELECT_KEYS), hash(KEYS))

  def collection_select
    items = Array.new(@random.rand(3)) { "item(#{value}, #{value})" }
    field("collection_select", "[#{items.join(", ")}]", ":id", pick([":name", "->(item) { item.id }"]), options(SELECT_KEYS), hash(KEYS))
  end

  def options_for_select = "view.options_for_select(#{choices}, given(#{pick([value, "[#{value}, #{value}]", hash(%w[:selected :disabled])])}))"

  def submit_tag = "view.submit_tag(#{value}, #{hash(%w[:id :class :name :value :data :disabled :"data-disable-with" :type])})"

  def form_tag = "view.form_tag('/a', #{hash(%w[:id :class :method :multipart :remote :authenticity_token :enforce_utf8 :data])}) { #{value} }"

  # A call as a template holds it, with its names and keys written out. `it` is the Run.
  def written_call
    pairs = Array.new(@random.rand(3)) { chance(0.6) ? pick(%w[:class :title :disabled :id :placeholder]) : pick(KEYS, ODD_KEYS) }.uniq
    options = pairs.map { |key| "#{key} => #{written_value}" }
    text = chance(0.5) ? [written_value] : []
    method = pick(METHODS)
    helper, arguments = pick([
      *["#{pick(TEXT_FIELDS.first(11))}_field", "text_field", "text_area"].product([[method]]), ["label", [method, *text]], ["submit", text]
    ])
    return "#{pick(TEXT_FIELDS)}_field_tag(#{[pick(OBJECT_NAMES), written_value, *options].join(", ")})" if chance(0.15)

    record = "it.record(#{written_value}, typed: #{pick(%w[nil nil true false])}, invalid: #{chance(0.2)})"
    defaults = "{allow_method_names_outside_object: #{chance(0.8)}, #{pick(["", "namespace: nil"], ["index: nil", "namespace: 'n'", "skip_default_ids: true"])}}"
    object = (helper == "submit") ? "nil" : pick([record, record, "it.assigned(#{record})", "nil"])
    "f = it.builder(#{pick(OBJECT_NAMES)}, #{object}, #{defaults}); f.#{helper}(#{[*arguments, *options].join(", ")})"
  end

  private

  # A literal, or else the same value computed.
  def written_value = pick(VALUES, ODD_VALUES).sub(/\Anoisy/, "it.noisy").then { |text| chance(0.5) ? text : "(#{text})" }

  def field(helper, *arguments) = "view.#{helper}(#{[pick(OBJECT_NAMES, ODD_OBJECT_NAMES), pick(METHODS, ODD_METHODS), *arguments].join(", ")})"

  def options(keys = KEYS)
    record = "record(#{value}, typed: #{pick(%w[nil nil true false])}, invalid: #{chance(0.2)})"
    hash(keys, "object: #{pick([record, record, record, "assigned(#{record})", "nil"], ["false", "1"])}", "allow_method_names_outside_object: #{chance(0.8)}")
  end

  def hash(keys, *fixed)
    pairs = Array.new(@random.rand(4)) { pick(keys, ODD_KEYS) }.uniq.map { |key| "#{key} => #{value}" }
    "given({#{fixed.join(", ")}}.merge({#{pairs.join(", ")}})#{pick([""], %w[.freeze .with_indifferent_access .compare_by_identity])})"
  end

  def choices(depth = 0)
    list = Array.new(@random.rand(4)) do
      attributes = hash(%w[:class :id "id" :title :disabled :value :hidden])
      pick([value, "[#{value}, #{value}]", "[#{value}, #{value}]", "[#{value}, #{value}, #{attributes}]", "[#{value}, #{attributes}]"], ["[]", "[1, 2, 3]"])
    end
    list.map! { "[#{value}, #{choices(1)}]" } if depth.zero? && chance(0.1)
    pick(["[#{list.join(", ")}]"] * 4 + ["{a: #{value}, 1 => #{value}}", '"<option>a</option>".html_safe'], ["nil", "1..3", '"<a>"', "{}"])
  end

  def value = "(#{pick(VALUES, ODD_VALUES)})"

  def pick(usual, odd = usual) = (chance(0.05) ? odd : usual).sample(random: @random)

  def chance(probability) = @random.rand < probability
end
