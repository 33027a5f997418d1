# frozen_string_literal: true

# Seeded data for the encoder: mostly plain, with everything that it must refuse mixed in.
class GeneratedData
  PIECES = [*(0..127).map(&:chr), "é", "€", "\u2027", "\u2028", "\u2029", "\u202a", "😀", "</script>", "\\u003c", "plain words " * 3].freeze
  ENCODINGS = %w[BINARY US-ASCII ISO-8859-1 Shift_JIS UTF-16LE UTF-32BE UTF-7].freeze
  ZONES = %w[UTC London Paris Kathmandu Newfoundland Hawaii Monrovia Africa/Monrovia Etc/UCT Pacific/Kiritimati].freeze
  FLOATS = [0.0, -0.0, 0.1, 1e20, 1e23, 1e-7, 5e-324, Float::MAX, Float::NAN, Float::INFINITY].freeze
  Text = Class.new(String)
  Point = Struct.new(:x, :y)

  def initialize(seed)
    @random = Random.new(seed)
  end

  def text = Array.new(rand(12)) { pick(PIECES) }.join.force_encoding(Encoding::UTF_8)

  def any_string
    case rand(8)
    when 0 then @random.bytes(rand(40)).force_encoding(Encoding::UTF_8)
    when 1 then @random.bytes(rand(6)).force_encoding(pick(ENCODINGS))
    when 2 then text.force_encoding(pick(ENCODINGS))
    when 3 then text.encode(pick(ENCODINGS - ["UTF-7"]), undef: :replace)
    when 4 then text.html_safe
    when 5 then pick([Text.new(text), text.html_safe.tap(&:reverse!), "#{text}\xE2\x80", "\xE2#{text}".html_safe])
    else text
    end
  end

  def time
    instant = Time.at(pick([rand(2**32) - 2**31, rand(2**32), rand(2**39) - 2**37]), pick([0, rand(10**9), 999_999_999, Rational(rand(10**10), 11)]), :nsec).utc
    zone = ActiveSupport::TimeZone[pick(ZONES)]
    time = pick([true, true, false]) ? instant.in_time_zone(zone) : ActiveSupport::TimeWithZone.new(nil, zone, instant)
    time.tap(&pick(%i[period period time utc freeze]))
  end

  def value(depth = 3)
    case depth.zero? ? 2 : rand(4)
    when 0 then Array.new(rand(5)) { value(depth - 1) }
    when 1 then hash_of(depth - 1)
    else rand(25).zero? ? awkward : scalar
    end
  end

  def options
    choices = {escape: [true, false, nil], escape_html_entities: [true, false, nil], template: ["show"], only: [nil, %w[a b], :a], except: [:b]}
    pick([nil, {}, choices.select { rand(4).zero? }.transform_values { |values| pick(values) }])
  end

  private

  def rand(limit) = @random.rand(limit)

  def pick(list) = list.sample(random: @random)

  def scalar
    case rand(8)
    when 0 then pick([nil, true, false])
    when 1 then pick([rand(100), -rand(2**62), 2**62 - 1])
    when 2 then pick([pick(FLOATS), @random.bytes(8).unpack1("D"), rand(10**6) / 100.0])
    when 3 then text.to_sym
    when 4 then time
    else text
    end
  end

  def awkward
    pick([any_string, any_string, 2**64, BigDecimal("1.10"), Rational(1, 3), Date.new(2020, 2, 29), Time.utc(2020), Point.new(text, 1.5), 1..2,
      "\xFF".b.to_sym, {"a" => text}.with_indifferent_access, Set[text]])
  end

  def hash_of(depth)
    kinds = [-> { pick(["a", "b", text]) }, -> { pick([:a, :b, text.to_sym]) }, -> { pick([-1, 0, 1, 2**40]) }]
    key = rand(15).zero? ? -> { pick([*kinds, -> { pick([nil, 1.5, "1", any_string]) }]).call } : pick(kinds)
    hash = rand(30).zero? ? {}.compare_by_identity : {}
    rand(5).times { hash[key.call.dup] = value(depth) }
    hash
  end
end
