# frozen_string_literal: true

require "net/http"

# One signed-in user of bench/gems/production, who raises on seeing anything of another's.
class Visitor
  def self.wait_for(port, attempts: 300)
    Net::HTTP.get("127.0.0.1", "/up", port)
  rescue SystemCallError
    sleep 0.1
    ((attempts -= 1) > 0) ? retry : raise
  end

  def initialize(port, number)
    @http = Net::HTTP.new("127.0.0.1", port, nil)
    @name = "user#{number}"
    @cookies = {}
    @responses = 0
  end

  # Returns the number of responses.
  def browse(seconds)
    @http.start
    submit("/users/sign_in", request("/users/sign_in"), "user[email]" => "#{@name}@example.com", "user[password]" => "benchmark")
    page = request("/account")
    ending = Time.now + seconds
    until Time.now > ending
      note = "#{@name}-#{@responses}"
      submit("/account", page, "_method" => "patch", "note" => note)
      page = request("/account")
      # The flash, the session and the signed cookie; then the link's URL, title and text, and the field.
      raise "#{@name} got:\n#{page}" unless page.scan(note).size == 3 && page.scan(/#{@name}(?:@|%40)/).size == 4

      request("/articles/#{1 + @responses % 3}")
    end
    @responses
  end

  private

  def submit(path, page, fields)
    request(path, fields.merge("authenticity_token" => page[/name="authenticity_token" value="([^"]+)"/, 1]))
  end

  def request(path, fields = nil)
    headers = {"cookie" => @cookies.values.join("; ")}
    response = fields ? @http.post(path, URI.encode_www_form(fields), headers.merge("content-type" => "application/x-www-form-urlencoded")) : @http.get(path, headers)
    response.get_fields("set-cookie")&.each { |cookie| @cookies[cookie[/[^=]+/]] = cookie[/[^;]+/] }
    others = response.body.scan(/user\d+(?=[@%-])/).uniq - [@name]
    raise "#{@name} got #{response.code} for #{path}, naming #{others}" unless others.empty? && response.code.start_with?(fields ? "3" : "2")

    @responses += 1
    response.body
  end
end
