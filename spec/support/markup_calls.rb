# frozen_string_literal: true

# Generates the Ruby source of calls to the markup helpers.
class MarkupCalls
  PLAIN_VALUES = <<~'RUBY'.lines(chomp: true).flat_map { |line| line.split(" | ") }
    nil | true | false | 0 | -12 | 4611686018427387903 | :a | :a_b | :"<b>" | :"" | :é | "" | " " | "a" | "b a" | " a\tb\n"
    "<&\"'>" | "&amp;" | "é☃" | "\0" | '#{a}\\' | "get" | "nofollow" | "<\"&>".html_safe | "".html_safe | "a b".html_safe
    "a".b | "a".encode("US-ASCII") | "<a".encode("Shift_JIS")
  RUBY
  ODD_VALUES = <<~'RUBY'.lines(chomp: true).flat_map { |line| line.split(" | ") }
    1.5 | 2**70 | BigDecimal("1.5") | /a"/ | Date.new(2026, 1, 2) | "\u3000" | "\xFF" | "é".b | "é".b.html_safe | "roundhouse0hole0"
    "é".encode("ISO-8859-1") | "a".encode("UTF-16LE") | "".encode("UTF-16LE") | String.new(encoding: "UTF-16LE")
    "<a".html_safe.tap(&:upcase!) | Class.new(String).new("<a") | "é".encode("ISO-8859-1").to_sym | Subject::Noisy.new(self)
  RUBY
  PLAIN_KEYS = %w[:id :class :class "class" :title :hidden :disabled "open" :data :data :aria :value :rel "x-on:a.b" :@a :a_b].freeze
  ODD_KEYS = ['""', '"a b"', '"1a"', '"é"', "1", "nil", '"id"', '"data"', '"id".b', ":href", ":type", ":escape", '"data-method"', '"data-remote"', '"method"'].freeze
  NAMES = %w[:p :p "div" :textarea "textarea" :br "x-y" :TEXTAREA].freeze
  ODD_NAMES = ['"a b"', '""', '"é"', '"aé"', "1", '"p".b', '"p".html_safe', ':"a.b"'].freeze
  ELEMENTS = %w[p div textarea br img path circle turbo_frame].freeze
  TARGETS = ['"/a"', '"/a?b=1&c=\"é"', '"/a&amp;".html_safe', ":articles", ":back", "Article.new(id: 1)", "Subject::SAVED", "[:edit, Subject::SAVED]"].freeze
  ODD_TARGETS = ["nil", "false", '"/\xFF"', '"/é".b', '""', "{action: :new}", "{action: :new, remote: true}", "{}", "1"].freeze
  METHODS = [":delete", ":get", '"post"', ":patch", '"GET"', '""', "nil", "false", "true", ":head"].freeze

  # What the generated calls refer to.
  PRELUDE = <<~RUBY
    SAVED = Article.first
    Noisy = Struct.new(:view) do
      def to_s = view.note("<noisy>")
      def as_json(*) = view.note("json")
      def inspect = "noisy"
    end
  RUBY

  # With `foldable`, calls are written as the compiler expects, and some values are computed. Otherwise it sees none of them.
  def initialize(seed, foldable:)
    @random = Random.new(seed)
    @foldable = foldable
  end

  def tag = call("tag", name, *options)

  def content_tag = block? ? "#{call("content_tag", name, *options)} #{block}" : call("content_tag", name, value, *options)

  def element = "#{call("tag.#{pick(ELEMENTS)}", *(value if chance(0.6)), *options(braces: false))} #{block if block?}"

  def link_to = labelled("link_to", method: -> { pick(METHODS) }, remote: -> { value })

  def button_to
    form = -> { "{#{pairs.join(", ")}}" }
    rare = ->(source) { -> { source.call if chance(0.3) } }
    labelled "button_to", method: -> { pick(METHODS) }, form:, form_class: rare.call(-> { value }), remote: rare.call(-> { value }),
      params: rare.call(-> { "{a: #{value}}" }), authenticity_token: rare.call(-> { pick(["false", '"mine"']) })
  end

  def class_names = call("class_names", *Array.new(@random.rand(4)) { chance(0.5) ? pick(['"a"', '"b a"', ":c", "nil"]) : list })

  private

  def call(helper, *arguments) = "#{"self." unless @foldable}#{helper}(#{arguments.join(", ")})"

  def labelled(helper, special)
    extra = special.filter_map { |key, source| (text = source.call if chance(0.35)) && "#{key}: #{text}" }
    arguments = [computed(pick(TARGETS, ODD_TARGETS)), *options(extra)]
    block? ? "#{call(helper, *arguments)} #{block}" : call(helper, value, *arguments)
  end

  # A hash in braces is kept in `given`, so that what the helper did to it can be seen.
  def options(extra = [], braces: chance(0.5))
    text = (pairs + extra).shuffle(random: @random).join(", ")
    return [text].reject(&:empty?) unless braces
    return ["{#{text}}"] if @foldable

    ["given = {#{text}}#{pick([""], %w[.freeze .with_indifferent_access .compare_by_identity])}"]
  end

  def pairs(nested: false)
    Array.new(@random.rand(4)) { pick(PLAIN_KEYS, ODD_KEYS) }.uniq.map do |key|
      structured = (key.match?(/data|aria/) && !nested) ? "{#{pairs(nested: true).join(", ")}}" : (list if key.include?("class") || chance(0.05))
      "#{key} => #{(structured && chance(0.7)) ? structured : value}"
    end
  end

  def list(depth = 0)
    items = Array.new(@random.rand(3)) { (depth < 2 && chance(0.3)) ? list(depth + 1) : scalar }
    chance(0.7) ? "[#{items.join(", ")}]" : "{#{items.uniq.map { |item| "#{item} => #{pick(%w[true false nil 0])}" }.join(", ")}}"
  end

  def name = pick(NAMES, ODD_NAMES)

  def scalar = pick(PLAIN_VALUES, ODD_VALUES)

  def value = computed(scalar)

  def computed(source) = (@foldable && chance(0.5)) ? "note(#{source})" : source

  def block? = chance(@foldable ? 0.05 : 0.3)

  def block = "{ note(#{scalar}) }"

  def pick(usual, odd = usual) = (chance(0.08) ? odd : usual).sample(random: @random)

  def chance(probability) = @random.rand < probability
end
