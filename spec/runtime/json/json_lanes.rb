# frozen_string_literal: true

require "support/rendering"

# Compares JSON that needs no request, and makes scenes of Jbuilder templates.
module JsonLanes
  include Rendering

  SETTINGS = ActiveSupport::JSON::Encoding
  RAILS = Rails.gem_version.segments.first(2).join(".")
  # What Rails runs for every document, and the native encoder does not.
  JSON_GEM = /JSON::Coder#dump|JSONGemEncoder#stringify/
  # Rails' own `encode` holds its escaping.
  RAILS_ENCODE = /\Arails:.*Encoder#encode\z/

  def encoders = [SETTINGS::JSONGemEncoder, SETTINGS.json_encoder].uniq

  def json_gem(encoder) = (encoder == SETTINGS::JSONGemEncoder) ? encoder.instance_method(:stringify) : JSON::Coder.instance_method(:dump)

  def jbuilder(source, files: {}, **)
    files = files.transform_keys { |name| "#{name}.json.jbuilder" }.merge("#{Scene::MAIN}.json.jbuilder" => source)
    scene(files:, path: "/articles.json", **)
  end

  # Everything that a caller could tell two results apart by.
  def outcome
    value = yield
    value.is_a?(String) ? [value.class, value.encoding, value.frozen?, value.b] : Marshal.dump(value)
  rescue StandardError, SystemStackError => error
    [error.class, error.message.b.gsub(/0x\h+/, "0x")]
  end

  def calls_in(&)
    calls = Set.new
    trace = TracePoint.new(:call) do |point|
      calls << "#{"rails:" unless point.path.include?("/lib/roundhouse/")}#{point.defined_class.name}##{point.method_id}"
    end
    trace.enable(target_thread: Thread.current, &)
    calls
  end

  # The block's result, once both lanes agree on it and the lowered lane has been seen to avoid what stock calls.
  def lowered(skipping: JSON_GEM, &)
    expect(Roundhouse.stock { calls_in { outcome(&) } }).to include(skipping)
    expect(calls_in { outcome(&) }.grep(skipping)).to be_empty
    kept(&)
  end

  # The block's result, once both lanes agree on it.
  def kept(&)
    expect(outcome(&)).to eq(Roundhouse.stock { outcome(&) })
    yield
  end

  # Returns the share of cases for which the lowered lane avoided `slow`, an unbound method.
  def expect_same_outcomes(cases, slow:)
    expected = Roundhouse.stock { cases.map { |item| outcome { yield item } } }
    reached = false
    fast = TracePoint.new(:call) { reached = true }.enable(target: slow) do
      cases.zip(expected).count do |item, stock|
        reached = false
        actual = outcome { yield item }
        expect([item, actual]).to eq([item, stock]) unless actual == stock
        !reached
      end
    end
    fast.fdiv(cases.size)
  end

  # The json gem warns of binary text and of repeated keys.
  def quietly
    stderr, $stderr = $stderr, StringIO.new
    yield
  ensure
    $stderr = stderr
  end
end
