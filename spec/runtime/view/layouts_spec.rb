# frozen_string_literal: true

require "support/rendering"

RSpec.describe "layouts" do
  include Rendering

  let(:files) do
    {"scenes/show.html.erb" => "page", "layouts/scenes.html.erb" => "default(<%= yield %>)", "layouts/named.html.erb" => "named(<%= yield %>)"}
  end

  def give(body) = match_stock.with_body(body).fast(:lookup)

  it "chooses the layout before the template runs, and renders it after" do
    files["scenes/show.html.erb"] = "<% controller.choice = 'other'; @title = 'late' %>page"
    files["layouts/named.html.erb"] = "<%= @title %>(<%= yield %>)"
    declare = proc do
      attr_writer :choice
      layout -> { @choice || "named" }
    end
    expect(action_scene(files, declare:)).to give("late(page)")
  end

  it "takes the layout in the template's format" do
    files.update("scenes/note.text.erb" => "note", "layouts/scenes.text.erb" => "text(<%= yield %>)")
    expect(action_scene(files) { render :note, formats: %i[html text] }).to give("text(note)")
  end

  it "skips a named layout that exists only in another format" do
    page = action_scene(files.merge("scenes/note.text.erb" => "note")) { render :note, formats: :text, layout: "named" }
    expect(page).to match_stock.with_body("note").skipping(/PathSet#exists\?/)
  end

  it "raises for a named layout that exists in no format" do
    expect(action_scene(files) { render layout: "absent" }).to match_stock.raising(ActionView::MissingTemplate, %r{layouts/absent}).skipping(/PathSet#exists\?/)
  end

  {nil => "default(page)", false => "page", "named" => "named(page)"}.each do |choice, body|
    it "gives #{body} when a Symbol layout returns #{choice.inspect}" do
      declare = proc do
        layout :choose
        define_method(:choose) { choice }
      end
      expect(action_scene(files, declare:)).to give(body)
    end

    it "gives #{body} when a Proc layout returns #{choice.inspect}" do
      expect(action_scene(files, declare: proc { layout -> { choice } })).to give(body)
    end
  end

  it "obeys a layout's conditions" do
    expect(action_scene(files, declare: proc { layout "named", except: :show })).to give("default(page)")
  end

  {plain: "page", html: "page", body: "page", inline: "page", partial: "page"}.each do |option, value|
    it "gives #{option}: a layout only when asked" do
      files.update("scenes/_page.html.erb" => "page", "layouts/named.erb" => "named(<%= yield %>)", "layouts/_named.html.erb" => "named(<%= yield %>)")
      page = action_scene(files) { render plain: [{}, {layout: "named"}].map { |layout| render_to_string(option => value, **layout) }.join(" ") }
      expect(page).to give("page named(page)")
    end
  end

  it "nests one layout in another" do
    files["layouts/scenes.html.erb"] = %(<% content_for :inner do %>inner(<%= yield %>)<% end %><%= render template: "layouts/named" %>)
    files["layouts/named.html.erb"] = "outer(<%= yield :inner %>)"
    expect(action_scene(files)).to give("outer(inner(page))")
  end

  it "copies the controller's variables when the view is built" do
    declare = proc do
      helper_method def remember = @late = "late"
      before_action { @early = "early" }
    end
    expect(action_scene({"scenes/show.erb" => "<%= remember %> <%= @early %> <%= @late.inspect %>"}, declare:)).to give("late early nil")
  end

  it "gives one compiled template each controller's own helpers" do
    page = action_scene({"scenes/page.erb" => %(<%= link_to "a", "/b" %>)}) do
      other = Class.new(self.class) { helper { def link_to(*) = "overridden" } }
      render plain: [self.class, other, self.class].map { |controller| controller.render("scenes/page", layout: false) }.join(" ")
    end
    expect(page).to give(%(<a href="/b">a</a> overridden <a href="/b">a</a>))
  end

  it "serves ApplicationController.render" do
    files = {"list.erb" => "<%= render @articles %>", "articles/_article.erb" => "<%= link_to article.id, article_url(article) %>", "layouts/application.erb" => "(<%= yield %>)"}
    spec = self
    page = action_scene(files) do
      spec.with_setting(ApplicationController, :view_paths, view_paths) do
        render plain: ApplicationController.render(template: "list", assigns: {articles: Article.limit(1)})
      end
    end
    expect(page).to give(%((<a href="http://example.org/articles/1">1</a>))).fast(:partials).folded
  end

  it "serves a mailer's views" do
    view = "comment_mailer/posted.html.erb"
    spec = self
    page = action_scene({view => File.read("#{PlainApp::ROOT}/app/views/#{view}")}) do
      spec.with_setting(CommentMailer, :view_paths, view_paths) { render plain: CommentMailer.posted(Comment.last).body.decoded }
    end
    expect(page).to give(%r{<a href="http://example.com/articles/2">Layouts &amp; partials</a>.*I&#39;d like}m).folded
  end

  it "serves each part of a multipart mail, with its own layout and partial" do
    mail = %w[html text].flat_map do |format|
      [["notes/note.#{format}.erb", "<%= render 'line' %>"], ["notes/_line.#{format}.erb", "<%= '&' %>"], ["layouts/mail.#{format}.erb", "#{format}(<%= yield %>)"]]
    end
    page = action_scene(mail.to_h) do
      paths = view_paths
      mailer = Class.new(ActionMailer::Base) do
        self.mailer_name = "notes"
        self.view_paths = paths
        layout "mail"
        def note = mail(to: "a@example.com", from: "b@example.com", subject: "Note")
      end
      render plain: mailer.note.parts.map { |part| part.body.decoded }.join(" ")
    end
    expect(page).to match_stock.with_body("text(&) html(&amp;)").fast(:partials)
  end

  it "streams a layout around its template" do
    files["layouts/scenes.html.erb"] = "<%= yield :title %>|<%= yield %>"
    files["scenes/show.html.erb"] = %(<% provide :title, "a&b" %><%= "<" %><%= tag.p { "x" } %><%= link_to "a", "/b" %><%= render "row", n: 1 %>)
    files["scenes/_row.html.erb"] = "<%= n %>"
    page = action_scene(files, env: {"HTTP_VERSION" => "HTTP/1.1", "SERVER_PROTOCOL" => "HTTP/1.1"}) do
      chunks = view_renderer.render_body(view_context, template: "scenes/show", layout: "layouts/scenes").to_enum.to_a
      render plain: chunks.inspect
    end
    expect(page).to give(["a&amp;b", "|", %(&lt;<p>x</p><a href="/b">a</a>1)].inspect)
    expect(action_scene(files) { render stream: true }).to match_stock.with_body(/a&amp;b.*&lt;<p>x/m).on_stock_rails
  end
end
