# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "what Rails refuses" do
  include RequestLanes

  let(:fused) { [/ActionDispatch::RemoteIp#call/] }
  let(:routes) do
    routes_to do
      self.allow_forgery_protection = true
      self.forgery_protection_origin_check = true
      protect_from_forgery with: :exception
      def token = render(plain: form_authenticity_token)

      def change = render(plain: "changed")

      def away = redirect_to(params[:to], allow_other_host: false)

      def remember
        cookies.encrypted[:user] = {value: "ada", expires: Integer(params[:id]).seconds}
        head :ok
      end

      def recall = render(plain: cookies.encrypted[:user].inspect)
    end
  end
  let(:app) { stack(routes) { |stack| stack.unshift ActionDispatch::HostAuthorization, ["example.org"] } }

  def cookie_from(exchange) = header(exchange, "set-cookie")[/[^;]*/]

  context "with a forgery token" do
    let(:page) { same_exchange(app, "/token", skipping: [/#xor_byte_strings/, /MessageEncryptor#encrypt\z/]) }

    def post(token, **headers) = same_exchange(app, "/change", :method => "POST", "HTTP_X_CSRF_TOKEN" => token, "HTTP_COOKIE" => cookie_from(page), **headers, :skipping => fused)

    it "refuses one that is missing, altered, or from another session" do
      expect(post(page.body).body).to eq "changed"
      expect([nil, "", page.body.swapcase, page.body.chop, "#{page.body}!"].map { |token| post(token).status }).to all(eq 422)
      expect(post(page.body, "HTTP_COOKIE" => "", "HTTP_X_REQUEST_ID" => "shifts-the-random-draws").status).to eq 422
    end

    it "refuses another origin" do
      expect(%w[https://example.org https://example.com null].map { |origin| post(page.body, "HTTP_ORIGIN" => origin).status }).to eq [200, 422, 422]
    end
  end

  it "refuses another host, and plain HTTP" do
    expect(same_exchange(app, "/change", "HTTP_HOST" => "example.com").status).to eq 403
    expect(same_exchange(app, "/change", "HTTPS" => "off", "rack.url_scheme" => "http").status).to eq 301
  end

  it "refuses a redirect to another host" do
    expect(%w[/token https://example.com //example.com].map { |to| same_exchange(app, "/away?to=#{to}", skipping: fused).status }).to eq [302, 500, 500]
  end

  it "refuses a spoofed address" do
    spoofed = same_exchange(app, "/change", "HTTP_CLIENT_IP" => "198.51.100.1", "HTTP_X_FORWARDED_FOR" => "198.51.100.2", :skipping => fused)
    expect(spoofed.error.first).to eq ActionDispatch::RemoteIp::IpSpoofAttackError
  end

  it "refuses a cookie that is expired or altered" do
    fresh, expired = [60, -1].map { |seconds| cookie_from(same_exchange(app, "/remember/#{seconds}")) }
    expect(same_exchange(app, "/recall", "HTTP_COOKIE" => fresh, :skipping => [/MessageEncryptor#decrypt\z/]).body).to eq '"ada"'
    altered = fresh.sub(/(?<==)./) { |first| (first == "A") ? "B" : "A" }
    expect([expired, altered, fresh.sub("--", "-")].map { |cookie| same_exchange(app, "/recall", "HTTP_COOKIE" => cookie).body }).to all(eq "nil")
  end

  it "refuses parameters that are too deep, and a cookie that is too large" do
    expect(same_exchange(app, "/change?a#{"[a]" * 101}=1", skipping: fused).status).to eq 400
    large = stack(->(env) { ActionDispatch::Request.new(env).session[:text] = "x" * 5000 and [200, {}, []] })
    expect(same_exchange(large, "/", "action_dispatch.show_exceptions" => :none).error.first).to eq ActionDispatch::Cookies::CookieOverflow
  end

  it "treats a body with too many parameters as Rails does" do
    routes = routes_to { skip_forgery_protection.then { define_method(:size) { render plain: params.keys.size.to_s } } }
    expect(same_exchange(stack(routes), "/size", :method => "POST", :input => Array.new(5000) { |n| "a#{n}=1" }.join("&"), "CONTENT_TYPE" => "application/x-www-form-urlencoded").status)
      .to be >= 400
  end

  it "serves no file from outside the public folder" do
    paths = ["/../secret.txt", "/%2e%2e/secret.txt", "/a/../../secret.txt", "/..%2fsecret.txt", "/robots.txt%00"]
    expect(paths.map { |path| same_exchange(app, path).body }).to all(eq "missing")
  end
end
