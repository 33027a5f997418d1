# frozen_string_literal: true

# Makes inputs by mutating valid ones. `FUZZ_RUNS` and `FUZZ_SEED` make a longer run, or another.
class Fuzzer
  RUNS = Integer(ENV.fetch("FUZZ_RUNS", 3000))
  SEED = Integer(ENV.fetch("FUZZ_SEED", 1))
  MARKS = ["%", "%2", "%00", "%ff", "+", " ", "=", "==", "&", ";", "; ", "--", "/", "//", ".", "..", "?", "[", "]", '"', "\\", "#\{", "\0", "\n", "é", "0", "255"].freeze
  ENCODINGS = [*[Encoding::UTF_8] * 5, *[Encoding::BINARY] * 3, Encoding::US_ASCII, Encoding::UTF_16LE].freeze

  def initialize(seeds)
    @corpus = seeds.map(&:b)
    @random = Random.new(SEED)
  end

  # Yields each input, and returns how many the block accepted. Those join the corpus, so that mutations add up.
  def run
    RUNS.times.count do
      bytes = @random.rand(1..3).times.inject(pick(@corpus).dup) { |text, _| mutate(text) }
      accepted = yield bytes.dup.force_encoding(pick(ENCODINGS))
      @corpus << bytes if accepted && @corpus.size < 500 && bytes.size < 2000
      accepted
    end
  end

  private

  def pick(list) = list.sample(random: @random)

  def mutate(text)
    at = @random.rand(text.size + 1)
    case @random.rand(8)
    when 0 then text[0, at]
    when 1 then text[at..]
    when 2 then text[0, at] + pick(@corpus).then { |other| other[@random.rand(other.size + 1)..] }
    when 3 then text.insert(at, text[at, @random.rand(8)] * @random.rand(80))
    when 4 then text.tap { text[at, 1] = @random.bytes(1) }
    when 5 then text
    else text.tap { text[at, @random.rand(3)] = pick(MARKS).b }
    end
  end
end
