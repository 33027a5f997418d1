# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "the names of a form's fields" do
  include CallLanes

  let(:forms) do
    random = Random.new(RSpec.configuration.seed)
    parts = ["[a]", "[b]", "[0]"] * 5 + ["[]", "[]", "[", "]", "[é]", "x"]
    Array.new(400) do
      Array.new(random.rand(1..3)) do
        name = %w[a b c].sample(random:) + parts.sample(random.rand(3), random:).join
        [random.rand(20).zero? ? name.b : name, ["v", "w", "é", "", "", nil, "\xFF"].sample(random:)]
      end
    end
  end

  context "in Rails", if: defined?(ActionDispatch::ParamBuilder) do
    def built(pairs, builder = ActionDispatch::ParamBuilder, **) = builder.from_pairs(pairs.deep_dup, **)

    it "are taken apart once" do
      form = lowered(skipping: /ParamBuilder#params_hash_type\?/) { built([["order[lines][0][sku]", "a"], ["order[on(1i)]", "2026"]]) }
      expect(form).to eq("order" => {"lines" => {"0" => {"sku" => "a"}}, "on(1i)" => "2026"})
    end

    it "are nested in one call for a whole form" do
      pairs = [["a[Tags][]", "x"], ["a[Tags][]", "é"], ["a[12345][é]", ""], ["b", "1"], ["b", "2"]]
      expect(lowered(skipping: /ParamBuilder#(store_nested_param|make_params)/) { built(pairs) }).to eq("a" => {"Tags" => %w[x é], "12345" => {"é" => ""}}, "b" => "2")
    end

    it "keep to the builder's depth, and to an action's encodings" do
      [1, 2, 3].each { |depth| expect_same_outcome { built([["a[b]", "c"]], ActionDispatch::ParamBuilder.new(depth)) } }
      expect(kept { built([["a[b]", "c"]], encoding_template: {"a" => Encoding::BINARY}).dig(:a, :b) }.encoding).to eq Encoding::BINARY
    end

    it "give Rails' hashes and errors for generated forms" do
      share = expect_same_outcomes(forms, slow: ActionDispatch::ParamBuilder.instance_method(:params_hash_type?)) { |pairs| Marshal.dump(built(pairs)) }
      expect(share).to be > 0.5
    end
  end

  context "in Rack" do
    def parsed(pairs, depth = 32)
      parser = Rack::QueryParser.make_default(*[(65_536 if Roundhouse::RailsVersion.rack2?), depth].compact)
      pairs.each_with_object(parser.make_params) { |(name, value), params| parser.normalize_params(params, name, value, depth) }.to_params_hash
    end

    it "are decoded natively, with Rack's own errors" do
      expect(lowered(skipping: /_decode_uri_component/) { Rack::Utils.parse_nested_query("a%5Bb%5D=%C3%A9+c&d") }).to eq("a" => {"b" => "é c"}, "d" => nil)
      ["a=%", "%zz=1", "a=%FF", "a=\xFF".b, "a=é".b].each { |body| expect_same_outcome { Rack::Utils.parse_nested_query(body).to_a } }
    end

    it "keep to the parser's depth" do
      expect(lowered(skipping: /QueryParser#params_hash_type\?/) { parsed([["a[b][c]", "d"]], 3) }).to eq("a" => {"b" => {"c" => "d"}})
      expect(kept { outcome { parsed([["a[b][c]", "d"]], 2) } }.first).to be <= Rack::QueryParser::ParamsTooDeepError
    end

    it "are nested in one call for a whole form", if: Roundhouse::RailsVersion.rack_form_pairs? do
      posted = ->(pairs) { Rack::Request.new("rack.request.form_pairs" => pairs.deep_dup).POST }
      expect(lowered(skipping: /QueryParser#normalize_params/) { posted.call([["a[b][]", "c"]]) }).to eq("a" => {"b" => ["c"]})
      expect_same_outcomes(forms, slow: Rack::QueryParser.instance_method(:params_hash_type?)) { |pairs| Marshal.dump(posted.call(pairs)) }
    end

    it "give Rack's hashes and errors for generated forms" do
      expect(expect_same_outcomes(forms, slow: Rack::QueryParser.instance_method(:params_hash_type?)) { |pairs| Marshal.dump(parsed(pairs)) }).to be > 0.5
    end
  end
end
