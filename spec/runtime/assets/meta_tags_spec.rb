# frozen_string_literal: true

require "support/lanes"

RSpec.describe "the layout's meta tags" do
  direct = /TagHelper#tag\z/
  protected_controller = proc { self.allow_forgery_protection = true }

  describe "csrf_meta_tags" do
    it "draws a new token for each call" do
      expect(scene(%(<%= csrf_meta_tags %> <%= csrf_meta_tag == csrf_meta_tags %> <%= csrf_meta_tags.class %>), controller: protected_controller))
        .to match_stock.skipping(direct)
        .with_body(%r{\A<meta name="csrf-param" content="authenticity_token" />\n<meta name="csrf-token" content="[\w-]{86}" /> false ActiveSupport::SafeBuffer\z})
    end

    it "is nil without forgery protection" do
      expect(scene("<%= csrf_meta_tags.inspect %>", controller: proc { self.allow_forgery_protection = false })).to match_stock.on_stock_rails.with_body("nil")
    end

    it "escapes an override's token, and omits a nil one" do
      helpers = proc { def form_authenticity_token = @tokens.shift }
      expect(scene(%(<% @tokens = ['"<', nil] %><%= csrf_meta_tags %><%= csrf_meta_tags %>), controller: protected_controller, helpers:))
        .to match_stock.skipping(direct).with_body(%r{content="&quot;&lt;" />.*<meta name="csrf-token" />\z}m)
    end

    it "asks once for a token that is not text" do
      helpers = proc { def form_authenticity_token = @count = @count.to_f + 1 }
      expect(scene("<%= csrf_meta_tags %>", controller: protected_controller, helpers:)).to match_stock.on_stock_rails.with_body(/content="1.0"/)
    end
  end

  describe "csp_meta_tag" do
    it "carries the request's nonce, and only under a policy" do
      source = <<~ERB.delete("\n")
        <% request.content_security_policy_nonce_generator = ->(_) { "n" } %><%= csp_meta_tag.inspect %>
        <% request.content_security_policy = ActionDispatch::ContentSecurityPolicy.new %><%= csp_meta_tag id: "x" %>
      ERB
      expect(scene(source)).to match_stock.fast(:tags).with_body(%(nil<meta id="x" name="csp-nonce" content="n" />))
    end
  end
end
