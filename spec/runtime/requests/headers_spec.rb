# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "headers" do
  include CallLanes

  def rails_own(owner, name) = owner.instance_method(:"_roundhouse_stock_#{name}")

  describe "of a request" do
    let(:env) { {"HTTP_TURBO_FRAME" => "frame", "CONTENT_TYPE" => "type", "rack.input" => "input", "HTTP_" => "bare"} }

    it "are found under Rails' keys" do
      names = ["Turbo-Frame", "turbo-frame", :"Turbo-Frame", "HTTP_TURBO_FRAME", "Content-Type", "rack.input", "", "é", "Absent"]
      share = expect_same_outcomes(names, slow: rails_own(ActionDispatch::Http::Headers, :env_name)) do |name|
        headers = ActionDispatch::Http::Headers.from_hash(env.dup)
        [headers[name], headers.key?(name), headers.tap { headers[name] = "new" }.env.to_a, headers.fetch(name)]
      end
      expect(share).to eq 1
    end

    it "name the host through a subclass's own reader" do
      proxied = Class.new(ActionDispatch::Request) { def get_header(name) = super(name.sub("FORWARDED_HOST", "ORIGINAL_HOST")) }
      env = {"HTTP_HOST" => "inner", "HTTP_X_ORIGINAL_HOST" => "shop.example.org:81"}
      expect(kept { proxied.new(env.dup).then { |request| [request.host, request.port] } }).to eq ["shop.example.org", 81]
    end

    it "give the address and the parameters through a subclass's own reader" do
      read = {"REMOTE_ADDR" => "203.0.113.9", "action_dispatch.request.parameters" => {"id" => "2"}}
      proxied = Class.new(ActionDispatch::Request) { define_method(:get_header) { |name| read.fetch(name) { super(name) } } }
      env = Rack::MockRequest.env_for("/", "REMOTE_ADDR" => "10.0.0.1", "action_dispatch.request.path_parameters" => {id: "1"})
      expect(kept { proxied.new(env.dup).then { |request| [ActionDispatch::RemoteIp::GetIp.new(request, true, []).to_s, request.parameters.to_h] } })
        .to eq ["203.0.113.9", {"id" => "2"}]
    end

    it "give each request its own `*/*`, in the header's encoding" do
      wildcards = kept { ["text/html, */*".b, +"text/html, */*"].map { |header| Mime::Type.parse(header).last.to_s.then { |text| text << text.encoding.name } } }
      expect(wildcards).to eq %w[*/*ASCII-8BIT */*UTF-8]
    end

    it "leaves the caller's name unfrozen, and odd names to Rails" do
      name = +"rack.input"
      expect(kept { [name, "Turbo-Frame".b, "\xFF".b, 1].map { |key| ActionDispatch::Http::Headers.from_hash(env)[key] } }).to eq ["input", "frame", nil, nil]
      expect(name).not_to be_frozen
    end
  end

  describe "of a response" do
    def parts(type) = ActionDispatch::Response.new(200, {"Content-Type" => type}).then { |response| [response.media_type, response.charset] }

    it "split a content type as Rails does" do
      random = Random.new(1)
      words = ["text/html", "text/csv", ";", "; ", " ", "charset=utf-8", 'charset="latin1"', "header=present", "charset=", "é"]
      types = Array.new(400) { words.sample(random.rand(0..5), random:).join.force_encoding([Encoding::UTF_8, Encoding::BINARY].sample(random:)) }
      expect(expect_same_outcomes(types, slow: rails_own(ActionDispatch::Response, :parse_content_type)) { |type| parts(type) }).to be > 0.6
    end

    it "are given a content type as Rails gives it, the first time and after" do
      types = ["text/html", "text/csv; charset=Latin1", "text/csv; header=present", "", "é".b, nil, Mime[:json]]
      cases = types.product([nil, "text/plain; charset=utf-16"], %w[utf-8 UTF-16])
      share = expect_same_outcomes(cases, slow: ActionDispatch::Response.instance_method(:set_content_type)) do |type, earlier, charset|
        response = ActionDispatch::Response.new(200, {"Content-Type" => earlier}.compact)
        ActionDispatch::Response.with(default_charset: charset) { response.content_type = type }
        response.headers.to_h.to_a.tap { response.get_header("Content-Type")&.then { |text| text.frozen? || text << "!" } }
      end
      expect(share).to be > 0.4
    end

    it "hand out strings that may be changed" do
      parts("text/x-a; charset=b").each { |part| part << "!" }
      expect(kept { parts("text/x-a; charset=b") }).to eq %w[text/x-a b]
    end
  end
end
