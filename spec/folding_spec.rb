# frozen_string_literal: true

require "support/helper_file"

RSpec.describe "Folding" do
  # Runs `call` in both lanes, and returns the lowered lane's outcome.
  def run(ruby, verdicts)
    file = HelperFile.new(ruby)
    stock, lowered = file.stock(:call).first, file.lowered(:call).first

    expect(lowered.observed).to eq(stock.observed)
    expect(file.verdicts).to eq(verdicts)
    if verdicts.include?("folded")
      expect(file.lowered_ruby.lines.size).to eq(ruby.lines.size)
      expect(lowered.calls).to include(/\ARoundhouse::Sites\./) unless lowered.result in {error: RuntimeError}
    end
    lowered
  end

  # The body starts on line 3.
  def helper(body, others = "") = "module Subject\n  def call\n#{body}\n  end\n#{others}\nend\n"

  def texts(result) = if result in Array
                        result.map { |item| texts(item) }
                      else
                        ((result in {text:}) ? text : result)
                      end

  def self.it_gives(expected, description, body, verdicts: ["folded"], others: "")
    it(description) { expect(texts(run(helper(body, others), verdicts).result)).to eq(expected) }
  end

  link = '<a href="/b">a</a>'
  pair = "def pair(*items) = items + (block_given? ? [yield] : [])\nalias pair? pair"

  describe "where a call stands" do
    it_gives link, "as a command", 'link_to "a", "/b"'
    it_gives link, "as a command with no space", %(link_to"\#{:a}","/b")
    it_gives [link], "as a command's command", 'pair link_to "a", "/b"', others: pair
    it_gives ["<br>", 2], "as a command's first argument", "pair tag.br, 2", others: pair
    it_gives ["<br>", 2], "straight after a predicate's name", "pair?tag.br, 2", others: pair
    it_gives ["<BR>"], "as a receiver inside a command", "pair tag.br.upcase", others: pair
    it_gives [link, 2], "before a block that binds to the outer call", 'pair link_to "a", "/b" do 2 end', others: pair
    it_gives ["<p>a</p>", 2], "in parentheses before such a block", 'pair tag.p(note("a")) do 2 end', others: pair
    it_gives [link], "before a brace that binds to the inner call", 'pair link_to("/b") { "a" }', others: pair, verdicts: ["block"]
    it_gives link, "before a modifier that declares its argument", "text = nil\nlink_to text, '/b' if (text = 'a')"
    it_gives link, "in an assignment with a rescue", "html = link_to note('a'), '/b' rescue 1\nhtml"
    it_gives link, "after return", "return link_to 'a', '/b' unless @never\n1"
    it_gives [false, 1], "under not and in a ternary", "[(not tag.br), tag.br ? 1 : 2]", verdicts: %w[folded folded]
    it_gives link, "as an endless method", "endless", others: 'def endless = link_to "a", "/b"'
    it_gives %w[<b>1</b> <b>2</b>], "in a block with numbered parameters", "[1, 2].map { tag.b(_1) }"
    it_gives "<br>", "as a parameter's default, unfolded", "default", others: "def default(html = tag.br) = html", verdicts: []
    it_gives "method", "under defined?, unfolded", 'defined?(link_to("a", raise))', verdicts: []
    it_gives "<i>1</i>", "in a class that is no view", "Other.new.html",
      others: "class Other\n  def html = content_tag(:b, 1)\n  private def content_tag(_, text) = \"<i>\#{text}</i>\"\nend"
  end

  describe "nesting" do
    it_gives "<p><b>#{link}</b></p>", "folds calls in holes", 'content_tag :p, tag.b(link_to("a", "/b"))', verdicts: %w[folded] * 3
    it_gives '<b id="2"><b id="1"></b></b>', "keeps each recursive call's values apart", "nest(2)",
      others: "def nest(depth) = content_tag(:b, (nest(depth - 1) if depth > 1), id: depth)"
    it_gives ["<b>a</b>", 1], "keeps clear of the file's own names", "_rh1 = _rh2 = 1\n[tag.b(note('a')), _rh1 * _rh2]"
  end

  describe "heredocs" do
    it_gives "<p>a\n</p>", "leaves one that is an argument", "content_tag :p, <<~TEXT\n  a\nTEXT", verdicts: ["several-lines"]
    it_gives "a <b>1</b>\n", "folds a call inside one", "<<~TEXT\n  a \#{tag.b(note(1))}\nTEXT"
    it_gives ["<br>\n", link], "folds a call that one interrupts", "pair(<<~TEXT, link_to('a',\n  \#{tag.br}\nTEXT\n  '/b'))", others: pair, verdicts: %w[folded folded]
  end

  describe "several lines" do
    it_gives '<a id="1" href="/b">a</a>', "folds literals and variables on later lines", "id = 1\nlink_to note('a'), # label\n  '/b',\n  id: id"
    it_gives '<b id="1"></b>', "folds after a leading dot", "id = 1\ntag\n  .b(id: id)"
    it_gives "<b>4</b>", "leaves a computed argument on a later line", "tag.b(\n  __LINE__\n)", verdicts: ["several-lines"]
  end

  describe "evaluation" do
    it "takes each argument once and in order, and then the URL and the token" do
      outcome = run(helper("button_to note(1), note(:articles), id: note(2), method: :put, data: {a: note(3)}"), ["folded"])

      expect(outcome.events).to match(["1", ":articles", "2", "3", '"/articles"', /token for .*put/])
    end

    it "does so when the fold declines a value too" do
      expect(run(helper("content_tag :p, note(1.5), id: note(2)"), ["folded"]).events).to eq(%w[1.5 2])
    end

    it_gives '<p id="ab">ab</p>', "sees a later argument change an earlier one", "text = +'a'\ncontent_tag :p, text, id: text.concat('b')"
    it_gives '<p id="2">1</p>', "does not see it assigned", "text = 1\ncontent_tag :p, text, id: (text = 2)"
  end

  describe "backtraces" do
    {
      "an argument" => ["tag.br\nlink_to 'a',\n  '/b'\nlink_to raise, '/b'", [6]],
      "url_for" => ["tag.br\nlink_to 'a',\n  :nowhere,\n  id: 1\ntag.br", [4]],
      "the original call" => ["tag.br\ncontent_tag :p,\n  @value = nil || 1\ncontent_tag :p, BasicObject.new,\n  id: 1", [6]]
    }.each do |place, (body, lines)|
      it "keeps the line of an error in #{place}" do
        file = HelperFile.new(helper(body))

        expect(file.lowered(:call).first).to have_attributes(observed: file.stock(:call).first.observed, result: include(lines:))
        expect(file.verdicts.last).to eq("folded")
      end
    end

    it "keeps a template's lines" do
      scene = scene("<%= link_to 'a',\n  '/b' %>\n<%= link_to 'a', :nowhere %>")

      expect(scene).to match_stock.raising(NoMethodError, /nowhere_path/).folded
      expect(scene.lowered.error[:cause][:frames]).to eq(["scenes/show.html.erb:3"])
    end
  end

  describe "a file's bytes" do
    it_gives ["é☃", '<b title="☃">é</b>'], "may be multibyte", "é = 'é'\n['é☃', tag.b(é, title: '☃')]"

    it "may have CRLF line ends, even inside a literal" do
      expect(texts(run(helper("tag.b note(1),\n  title: 'a\nb'").gsub("\n", "\r\n"), ["folded"]).result)).to eq(%(<b title="a\nb">1</b>))
    end

    it "may start with a byte order mark" do
      expect(texts(run("\uFEFF#{helper("tag.b(note('é'))")}", ["folded"]).result)).to eq("<b>é</b>")
    end

    ["# encoding: binary", "# vim: set fileencoding=iso-8859-1 :"].each do |comment|
      it "are left alone under #{comment}" do
        expect(run("#{comment}\n#{helper("tag.b('é')")}", ["encoding"]).result).not_to include(text: "<b>é</b>")
      end
    end

    it "may be a template with a byte order mark and CRLF" do
      expect(scene("\uFEFFé\r\n<%= link_to 'a',\r\n  '/b' %>\r\n")).to match_stock.with_body(/é\r?\n#{link}\r?\n\z/).folded
    end
  end

  describe "the user's text" do
    it_gives %(<b title="\#{raise}\\&#39;">\#@a \#$b \\n</b>), "is never run", %q(tag.b('#@a #$b \n', title: '#{raise}\\\\' "'"))
    it_gives %(<b>\#{raise}\n\0\\</b>), "is never run beside control characters", %q(tag.b("\#{raise}\n\0\\\\"))
    it_gives '<b title="roundhouse0hole0"></b>', "is never taken for a marker", "tag.b(hidden: note(nil), title: 'roundhouse0hole0')", verdicts: ["varying-markup"]
    it_gives "<b>roundhouse0hole0</b>", "may look like a marker in a hole", "tag.b(note('roundhouse0hole0'))"
    it_gives ["tag.br", "<br>"], "is not folded in a string or a comment", "['tag.br', tag.br] # tag.br"
  end

  describe "a file that could notice" do
    it_gives ["<b>1</b>", []], "by listing its locals", "[tag.b(note(1)), local_variables]", verdicts: ["local-variables"]

    it "by refining a helper" do
      refinement = "using(Module.new { refine(ActionView::Base) { def link_to(*) = 'refined' } })\n"

      expect(texts(run(refinement + helper("link_to 'a', '/b'"), ["refinements"]).result)).to eq("refined")
    end

    it "by receiving a local that changes how it parses" do
      files = {"scenes/_row.html.erb" => "<%= content_tag(:p, (size -1), id: 1) %>"}

      expect(scene('<%= render "row", size: 3 %>', files:)).to match_stock.with_body('<p id="1">2</p>').fast(:tags)
    end
  end
end
