# frozen_string_literal: true

require "support/call_lanes"
require "support/fuzzer"
require "support/plain_app"

# Whatever a parser of a request's text accepts, Rails must read the same way. It may refuse anything.
RSpec.describe "The native parsers, fuzzed" do
  include CallLanes

  let(:native) { Roundhouse::Native }

  # A panic is refused like any other input, so its message is what shows it.
  around { |example| expect { Roundhouse.stock(&example) }.not_to output(/panicked/).to_stderr_from_any_process }

  def fuzz(*seeds, parser:, rails:)
    accepted = Fuzzer.new(seeds).run do |text|
      result = parser.call(text) or next
      actual, expected = describe_value(result), outcome { rails.call(text) }
      expect([text, actual]).to eq([text, expected]) unless actual == expected
      true
    end
    expect(accepted).to be > Fuzzer::RUNS / 100
  end

  it "split cookies" do
    fuzz("a=1; _s=x%2By--z%3D; a=2", "b=+", parser: ->(text) { native.parse_cookies(text)&.to_a }, rails: ->(text) { Rack::Utils.parse_cookies_header(text).to_a })
  end

  it "decode and encode a form's text" do
    fuzz("a+b%20%C3%A9", parser: native.method(:form_unescape), rails: URI.method(:decode_www_form_component))
    fuzz("a b*~é/", parser: native.method(:form_escape), rails: URI.method(:encode_www_form_component))
  end

  it "split a form's body" do
    rails = ->(text) { text.split("&").reject(&:empty?).map { |pair| pair.split("=", 2).values_at(0, 1).map { |part| part && URI.decode_www_form_component(part) } } }
    fuzz("a=1&b%5Bc%5D=x+y&d&e=", parser: ->(text) { native.form_pairs(text, 4096) }, rails:)
  end

  describe "of a form's fields" do
    let(:indifferent) { ActiveSupport::HashWithIndifferentAccess }
    let(:seeds) { ["a[b][0][c]=1&a[b][0][d]=2&a[e][]=3&a[e][]=4&f=5", "a[b(1i)]=1&a=2&token[x]=3&b[c][secret]=é"] }

    def pairs(text) = text.b.split("&").map { |pair| pair.split("=", 2).map { |part| part.force_encoding(text.encoding) } }

    # With the class of each level, and the order and encoding of its keys.
    def layout(value) = (Hash === value) ? [value.class, value.map { |key, item| [key, layout(item)] }] : value

    def nested(text, outer = indifferent, inner = outer) = native.nest_fields(pairs(text), outer, inner, 5)

    it "nest them as Rails does", if: Roundhouse::RailsVersion.param_builder? do
      builder = ActionDispatch::ParamBuilder.new(5)
      fuzz(*seeds, parser: ->(text) { layout(nested(text)) }, rails: ->(text) { layout(builder.from_pairs(pairs(text))) })
    end

    it "nest them as Rack does", if: Roundhouse::RailsVersion.rack_form_pairs? do
      rack = ->(text) { layout(Rack::Request.new({}).send(:expand_param_pairs, pairs(text), Rack::QueryParser.make_default(5))) }
      fuzz(*seeds, parser: ->(text) { layout(nested(text, Hash, Rack::QueryParser::Params)) }, rails: rack)
    end

    it "stop at the limit of a name's depth" do
      name = "a#{"[a]" * 10_000}=1"
      before = GC.stat(:total_allocated_objects)
      expect([nested(name), GC.stat(:total_allocated_objects) - before]).to match [nil, be < 1000]
    end

    it "mask them for the log" do
      filter = ActiveSupport::ParameterFilter.new([:token, "c.secret"])
      verdicts = Roundhouse::Runtime::Requests::FilterVerdicts.new(*%i[@regexps @deep_regexps].map { |name| filter.instance_variable_get(name) })
      parser = ->(text) { layout(nested(text)&.then { |sent| verdicts.filter(sent, "[FILTERED]") }) }
      fuzz(*seeds, parser:, rails: ->(text) { layout(filter.filter(nested(text))) })
    end

    it "find the keys that may be parts of a date" do
      parser = ->(text) { native.dated_keys?({text => 1}).then { |dated| [dated] unless dated.nil? } }
      fuzz("on(1i)", "é)", parser:, rails: ->(text) { [text.end_with?(")")] })
    end
  end

  describe "of encrypted cookies" do
    let(:key) { "k" * 32 }
    let(:encryptor) { ActiveSupport::MessageEncryptor.new(key, cipher: "aes-256-gcm", serializer: ActiveSupport::MessageEncryptor::NullSerializer) }

    def expect_same_opening(*seeds)
      parser = ->(text) { native.unseal(key, yield(text), "cookie.a")&.then { |message, expiry| message unless expiry } }
      fuzz(*seeds, parser:, rails: ->(text) { encryptor.decrypt_and_verify(yield(text), purpose: "cookie.a") })
    end

    it "open the cipher's text" do
      expect_same_opening(encryptor.encrypt_and_sign("{}", purpose: "cookie.a"), &:itself)
    end

    it "open an envelope that the app's own key has sealed" do
      envelope = ->(expiry) { %({"_rails":{"message":"e30=","exp":#{expiry},"pur":"cookie.a"}}) }
      expect_same_opening(envelope.call("null"), envelope.call('"2999-01-01T00:00:00.000Z"')) { |text| text.empty? ? "" : encryptor.send(:encrypt, text) }
    end
  end

  it "decode forgery tokens" do
    controller = ActionController::Base.new
    token = Base64.urlsafe_encode64(Random.new(1).bytes(64), padding: false)
    fuzz(token, parser: native.method(:decode_token), rails: Base64.method(:urlsafe_decode64))
    fuzz(token, parser: native.method(:unmask_token), rails: ->(text) { controller.send(:unmask_token, Base64.urlsafe_decode64(text)) })
  end

  it "recognise addresses, and paths that need no cleaning" do
    fuzz("10.0.25.1", parser: native.method(:ipv4?), rails: ->(text) { IPAddr.new(text).to_s == text })
    fuzz("/assets/a-1.css", parser: native.method(:plain_path?), rails: ->(text) { Rack::Utils.clean_path_info(Rack::Utils.unescape_path(text)) == text })
  end

  it "write parameters for the log" do
    holding = ->(text) { {"a" => [text], text => {"b" => text}}.with_indifferent_access }
    parser = ->(text) { native.parameter_text(holding.call(text), ActiveSupport::HashWithIndifferentAccess, [], Roundhouse::Runtime::Events::ProcessingLines::ARROW)&.b }
    fuzz("say \"hi\" \#$a\t", parser:, rails: ->(text) { holding.call(text).inspect.b })
  end

  it "find the routes for a path" do
    routes = Rails.application.routes.router.routes
    matcher = Roundhouse::Runtime::RouteMatcher.new(routes)
    matching = ->(all, path) { all.select { |route| route.path.match?(path) }.map(&:precedence).sort }
    parser = ->(path) { matcher.candidates(path, "GET")&.then { |found| matching.call(found.map(&:route), path) } }
    rails = ->(path) { matching.call((routes.simulator.memos(path) { [] } + routes.custom_routes).select { |route| route.verb.match?(/GET|\A\z/) }, path) }
    fuzz("/articles/1.json", "/articles/1/edit", "/", parser:, rails:)
  end
end
