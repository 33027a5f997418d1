# frozen_string_literal: true

require "support/rendering"

RSpec.describe "output buffers" do
  include Rendering

  def write(body) = match_stock.with_body(body).skipping(Rendering::STOCK_APPEND)

  it "escapes five characters, and writes nothing for nil" do
    expect(scene("<%= @text %>[<%= nil %>]", assigns: {text: %(&<>"'/`=é)})).to write("&amp;&lt;&gt;&quot;&#39;/`=é[]")
  end

  it "writes symbols, integers and booleans" do
    expect(scene("<%= :'<a' %> <%= -12 %> <%= true %> <%= false %>")).to write("&lt;a -12 true false")
  end

  it "leaves safe text alone" do
    expect(scene("<%= '<b>'.html_safe %><%== '<i>' %><%= raw '<u>' %>")).to write("<b><i><u>")
  end

  it "escapes a safe buffer that has stopped being safe" do
    expect(scene("<%= '<b>'.html_safe.tap(&:upcase!) %>")).to match_stock.with_body("&lt;B&gt;").on_stock_rails
  end

  it "calls to_s first, and asks that result whether it is safe" do
    value = Struct.new(:to_s, :html_safe?)
    assigns = {claims: value.new("<a>", true), gives: value.new("<b>".html_safe, false)}
    expect(scene("<%= @claims %><%= @gives %>", assigns:)).to match_stock.with_body("&lt;a&gt;<b>").on_stock_rails
  end

  it "obeys a string's subclass or singleton" do
    assigns = {subclass: Class.new(String) { def to_s = "<sub>" }.new("a"), singleton: (+"<b>").tap { |text| def text.html_safe? = true }}
    expect(scene("<%= @subclass %><%= @singleton %>", assigns:)).to match_stock.with_body("&lt;sub&gt;<b>").on_stock_rails
  end

  it "escapes .json.erb but not .text.erb" do
    page = action_scene({"scenes/show.text.erb" => "<%= '<' %>", "scenes/show.json.erb" => "<%= '<' %>"}) do
      render plain: %i[text json].map { |format| render_to_string(formats: format) }.join(" ")
    end
    expect(page).to write("< &lt;")
  end

  it "drops the line of a statement or comment, and keeps that of an output tag unless it ends in -%>" do
    source = "a\n  <% x = 1 %>\n  <%# note %>\n  <%= tag.i x %>\n  <%= tag.b x -%>\nz"
    expect(scene(source)).to write("a\n  <i>1</i>\n  <b>1</b>z").folded
  end

  it "passes invalid UTF-8 through, though `h` repairs it before Rails 8.1" do
    repaired = (Rails.gem_version >= Gem::Version.new("8.1")) ? "\xFF" : "ÿ"
    expect(scene("<%= @text %> <%= h @text %>", assigns: {text: "\xFF<"})).to match_stock.with_body("\xFF&lt; #{repaired}&lt;").on_stock_rails
  end

  it "raises as Rails does for text in an encoding that does not mix" do
    page = scene("<%= 'é' %><%= @text %>", assigns: {text: "é".encode("ISO-8859-1")})
    expect(page).to match_stock.raising(Encoding::CompatibilityError).on_stock_rails
  end

  it "returns the buffer from an append, and a safe copy from a render" do
    source = %(<%= (output_buffer << "a").equal?(output_buffer) %> <%= probe render("x") %>)
    expect(scene(source, files: {"scenes/_x.erb" => "<%= 1 %>"})).to write(%(atrue ActiveSupport::SafeBuffer(UTF-8, safe) "1")).fast(:partials)
  end

  it "uses the `<<` of a string that a gem has put inside the buffer" do
    source = %(<% output_buffer.instance_variable_set(:@raw_buffer, "".html_safe) %><%= "<" %>)
    expect(scene(source)).to match_stock.with_body("&amp;lt;").on_stock_rails
  end

  describe "a patch after boot" do
    let(:page) { scene("<%= @text %> <%= 1 %>", assigns: {text: "a\u200Bb"}) }

    it "wins when it is to the escaper, however little it changes" do
      in_own_process do
        expect(page).to write("a\u200Bb 1")
        CGI.singleton_class.prepend(Module.new { def escapeHTML(text) = super(text.delete("\u200B")) }) # standard:disable Naming/MethodName
        expect(Roundhouse.status.unlinked).to include(:appends)
        ERB::Util.define_singleton_method(:html_escape) { |text| CGI.escapeHTML(text) }
        expect(page).to match_stock.with_body("ab 1").on_stock_rails
      end
    end

    it "wins when it is to a scalar's to_s" do
      in_own_process do
        TrueClass.prepend(Module.new { def to_s = "yes" })
        expect(scene("<%= true %>")).to match_stock.with_body("yes").on_stock_rails
      end
    end
  end

  describe "any run of appends" do
    let(:random) { Random.new(20_240) }
    let(:pieces) { ["", "a", "plain text ", "&", "<", ">", '"', "'", "&amp;", "\0", "\n", "é", "日本", "😀", "\xFF", "\xE2\x82", "\xAC", "\xED\xA0\x80", "x" * 600] }
    let(:encodings) { %w[UTF-8] * 8 + %w[US-ASCII BINARY ISO-8859-1 Shift_JIS UTF-16LE UTF-32BE UTF-7 ISO-2022-JP UTF8-MAC] }
    let(:others) { [nil, true, false, 0, -1, 2**62 - 1, -2**62, 2**64, 1.5, Float::NAN, 2r, ["<", 1], {"<" => 1}, Date.new(2024, 1, 2), BasicObject.new] }
    let(:subclass) { Class.new(String) }

    def text = Array.new(random.rand(4)) { pieces.sample(random:) }.join.force_encoding(encodings.sample(random:))

    def value
      case random.rand(10)
      when 0..2 then text
      when 3 then text.freeze
      when 4, 5 then text.html_safe
      when 6 then text.b.html_safe.tap(&:reverse!)
      when 7 then text.then { |name| name.valid_encoding? ? name.to_sym : subclass.new(name) }
      when 8 then ActionView::OutputBuffer.new(pieces.first(9).sample(random:))
      else others.sample(random:)
      end
    end

    def state(string) = [string.b, string.encoding, string.valid_encoding?, string.ascii_only?]

    def run(start, values, method)
      buffer = ActionView::OutputBuffer.new
      buffer.raw_buffer.replace(start)
      buffer.raw_buffer.freeze if start.frozen?
      values.map do |value|
        [buffer.public_send(method, value).equal?(buffer), state(buffer.raw_buffer), (state(value) if String === value)]
      rescue => error
        [error.class, error.message.b, state(buffer.raw_buffer)]
      end
    end

    it "leaves the same bytes and encoding as Rails, or raises the same error" do
      runs = Array.new(4000) do
        start = [+"", +"", +"", text, text.freeze].sample(random:)
        [start, Array.new(4) { value }, %i[<< concat append=].sample(random:)]
      end
      expected = Roundhouse.stock { runs.map { |arguments| run(*arguments) } }

      native = 0
      counter = TracePoint.new(:c_return) { |point| native += 1 if point.method_id == :append && point.return_value == true }
      actual = counter.enable { runs.map { |arguments| run(*arguments) } }

      expect(actual.zip(expected).find { |lowered, stock| lowered != stock }).to be_nil
      expect(native).to be > 2000
      expect(expected.flatten(1).map(&:first)).to include(true, FrozenError, Encoding::CompatibilityError)
    end
  end
end
