# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "what a request asks for" do
  include CallLanes

  describe "its host" do
    it "is read as Rails reads it" do
      random = Random.new(1)
      pieces = ["example.org", "a", ":", "8080", ":443", "[::1]", "\n", "é", "\xFF", ", ", ""]
      text = -> { pieces.sample(random.rand(1..2), random:).join }
      envs = Array.new(400) do
        {"HTTP_HOST" => (text.call if random.rand(9) > 0), "HTTP_X_FORWARDED_HOST" => (text.call if random.rand(5) == 0), "HTTPS" => ["on", nil].sample(random:),
         "SERVER_NAME" => "server", "SERVER_PORT" => "81"}
      end
      share = expect_same_outcomes(envs, slow: ActionDispatch::Request.instance_method(:raw_host_with_port)) do |env|
        ActionDispatch::Request.new(env.dup).then { |request| [request.host << "!", request.port, request.host_with_port] }
      end
      expect(share).to be > 0.15
    end
  end

  describe "its Accept header" do
    def types(header) = Mime::Type.parse(header).map { |type| [type.to_s, type.symbol] }

    it "lists the same types in the same order" do
      random = Random.new(1)
      pieces = ["text/html", "application/json", "text/xml", "application/xml;q=0.9", "*/*;q=0.1", "text/*", "image/x-odd", "bad type", "é/é", " "]
      headers = Array.new(300) { pieces.sample(random.rand(1..4), random:).join(", ") }
      expect(expect_same_outcomes(headers, slow: Mime::Type.method(:_roundhouse_stock_parse)) { |header| types(header) }).to be > 0.25
    end

    it "hands out a list that may be changed, and follows the types that are registered" do
      Mime::Type.parse("text/csv, text/html").clear
      expect(types("text/csv, text/html").map(&:last)).to eq %i[csv html]
      expect(types("text/x-late, text/html").map(&:last)).to eq [nil, :html]
      Mime::Type.register("text/x-late", :late)
      expect(types("text/x-late, text/html").map(&:last)).to eq %i[late html]
      Mime::Type.unregister(:late)
      expect(types("text/x-late, text/html").map(&:last)).to eq [nil, :html]
    ensure
      Mime::Type.unregister(:late)
    end
  end
end
