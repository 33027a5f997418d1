# frozen_string_literal: true

require "support/rendering"

RSpec.describe "partials" do
  include Rendering

  def give(body) = match_stock.with_body(body).fast(:partials, :lookup)

  def raise_inside(*error) = match_stock.raising(*error).fast(:partials)

  def with_partial(source, partial, **) = scene(source, files: {"scenes/_x.html.erb" => partial}, **)

  describe "locals" do
    it "makes a local that was not passed a method call" do
      expect(with_partial("<%= render 'x', a: 1 %> <%= render 'x' %>", "<%= a %>", helpers: proc { def a = "method" })).to give("1 method")
      expect(with_partial("<%= render 'x' %>", "<%= a %>")).to raise_inside(NameError, /undefined local variable or method .a'/)
    end

    it "puts keyword-named and capitalised keys only in local_assigns" do
      page = with_partial("<%= render 'x', class: 1, Name: 2, 'a-b': 3 %>", "<%= local_assigns.values.sum %> <%= defined?(Name).inspect %>")
      expect(page).to give("6 nil")
    end

    it "hands over the caller's own hash" do
      page = with_partial("<% locals = {a: 1} %><%= render 'x', locals %> <%= locals[:b] %>", "<%= local_assigns[:b] = a + 1 %>")
      expect(page).to give("2 2")
    end

    it "leaves a local with a string key nil" do
      expect(with_partial("<%= render 'x', 'a' => 1 %>", "<%= a.inspect %> <%= local_assigns['a'] %>")).to give("nil 1")
    end

    it "accepts a hash with indifferent access, or none" do
      source = "<%= render 'x', {a: 1}.with_indifferent_access %><%= render partial: 'x', locals: nil %>"
      expect(with_partial(source, "(<%= local_assigns[:a] %>)")).to give("(1)()")
    end

    it "lets a local named tag hide the helper, for that set of locals alone" do
      page = with_partial("<%= render 'x' %> <%= render 'x', tag: @tag %>", "<%= tag.br %>", assigns: {tag: Struct.new(:br).new("local")})
      expect(page).to give("<br> local").folded
    end

    it "lets a strict local named tag hide the helper" do
      page = with_partial("<%= render 'x', tag: @tag %>", "<%# locals: (tag:) %><%= tag.br %>", assigns: {tag: Struct.new(:br).new("local")})
      expect(page).to give("local")
    end

    it "lets a local named tag hide the helper when a resolver names locals by symbols" do
      source = <<~ERB.chomp
        <% found = lookup_context.find("x", ["scenes"], true) -%>
        <%= ActionView::Template.new(found.source, "db", found.handler, locals: [:tag], format: :html, virtual_path: "scenes/_x").render(self, {tag: @tag}) %>
      ERB
      expect(with_partial(source, "<%= tag.br %>", assigns: {tag: Struct.new(:br).new("local")})).to match_stock.with_body("local").fast(:lookup)
    end

    it "reads an ambiguous expression by whether its name is a local" do
      page = with_partial("<%= render 'x' %> <%= render 'x', n: 5 %>", "<%= tag.b(n -1) %>", helpers: proc { def n(value) = value })
      expect(page).to give("<b>-1</b> <b>4</b>")
    end
  end

  describe "strict locals" do
    it "keeps defaults out of local_assigns" do
      expect(with_partial("<%= render 'x', a: 1 %>", "<%# locals: (a:, b: 2) %><%= tag.b a + b %><%= local_assigns.keys %>")).to give("<b>3</b>[:a]").folded
    end

    it "raises for one that is missing or unknown" do
      error = "ActionView::StrictLocalsError".safe_constantize || ArgumentError
      expect(with_partial("<%= render 'x' %>", "<%# locals: (a:) %>")).to raise_inside(error, /missing local: :a/)
      expect(with_partial("<%= render 'x', b: 1 %>", "<%# locals: () %>")).to raise_inside(error, /no locals accepted/)
    end

    it "raises for one that is not a keyword" do
      expect(with_partial("<%= render 'x' %>", "<%# locals: (a) %>")).to raise_inside(ArgumentError, /non-keyword/)
    end

    it "reads a list of several lines, and keeps the lines that follow where Rails has them" do
      partial = "<%# locals: (a:,\n  b: 2) %><%= tag.b a + b %><%= __LINE__ %>"
      skip "this Rails reads only one line" unless ActionView::Template::STRICT_LOCALS_REGEX.match?(partial)

      expect(with_partial("<%= render 'x', a: 1 %>", partial)).to give("<b>3</b>3").folded
    end
  end

  describe "an object" do
    let(:model) { Rendering::Model.new("models/model", "one") }
    let(:files) { {"models/_model.erb" => "<%= model.name %>", "admin/models/_model.erb" => "admin <%= model.name %>"} }

    it "is named after its partial, or by as:" do
      source = "<%= render partial: 'x', object: 1 %><%= render partial: 'x', object: nil, as: 'y' %>"
      expect(with_partial(source, "<%= local_assigns.to_a.inspect %>")).to give("[[:x, 1]][[:y, nil]]")
    end

    it "is written into the caller's locals, so frozen ones raise" do
      expect(with_partial("<%= render partial: 'x', object: 1, locals: {}.freeze %>", "")).to raise_inside(FrozenError)
    end

    it "is looked for under the controller's namespace" do
      page = scene(files: files.merge("admin/scenes/show.erb" => "<%= render @model %>"), assigns: {model:}, controller_path: "admin/scenes")
      expect(page).to give("admin one")
    end

    it "is not, when that is switched off" do
      page = scene(files: files.merge("admin/scenes/show.erb" => "<%= render @model %>"), assigns: {model:}, controller_path: "admin/scenes")
      with_setting(ActionView::Base, :prefix_partial_path_with_controller_namespace, false) { expect(page).to give("one") }
    end

    it "is asked each question once, even for a path that is new" do
      forget = -> { ActionView::ObjectRenderer::PREFIXED_PARTIAL_NAMES.clear }
      assigns = -> { forget.call.then { [] }.then { |log| {log:, spy: Rendering::Spy.new(model, log)} } }
      page = scene("<%= render partial: @spy %> <%= @log.join(' ') %>", files:, assigns:)
      expect(page).to match_stock.with_body("one to_ary? to_model? to_partial_path? to_partial_path name").skipping(/ObjectRenderer#render_object/)
    end

    it "takes its path from to_model, and is itself the local" do
      presenter = Struct.new(:to_model, :name).new(model, "presenter")
      expect(scene("<%= render @presenter %>", files:, assigns: {presenter:})).to give("presenter")
    end

    it "raises when it has no partial path" do
      expect(scene("<%= render nil %>")).to raise_inside(ArgumentError, /'nil' is not an ActiveModel-compatible object/)
    end

    it "raises for an as: that is no variable name" do
      expect(with_partial("<%= render partial: 'x', object: 1, as: 'a-b' %>", "")).to match_stock.raising(ArgumentError, /\(a-b\) of the option `as`/).on_stock_rails
    end

    it "renders itself when it has render_in" do
      component = Class.new { def render_in(view, &) = view.render("x", inner: view.capture(&)) }.new
      expect(with_partial("<%= render @component do %>a<% end %>", "(<%= inner %>)", assigns: {component:})).to give("(a)")
    end
  end

  describe "a block" do
    it "is captured at each yield, with its arguments" do
      expect(with_partial("<%= render 'x' do |n| %>[<%= n %>]<% end %>", "<%= yield 1 %><%= yield 2 %>")).to give("[1][2]")
    end

    it "is not what a yield with a symbol reads" do
      expect(with_partial("<% content_for :t, 'slot' %><%= render layout: 'x' do %>block<% end %>", "<%= yield :t %> <%= yield %>")).to give("slot block")
    end

    it "leaves @current_template the caller's, though not @virtual_path" do
      page = with_partial("<%= render 'x' %> <%= render('x') {} %> <%= @virtual_path %>", "<%= @current_template.virtual_path %>,<%= @virtual_path %>")
      expect(page).to give("scenes/_x,scenes/_x scenes/show,scenes/_x scenes/show")
    end
  end

  describe "an error" do
    let(:files) { {"scenes/_outer.erb" => "\n<%= render 'inner' %>", "scenes/_inner.erb" => "<%= link_to 'a',\n '/b' %>\n<% raise @error %>"} }

    it "is wrapped once, with each file and line, and each enclosing template" do
      page = scene("<%= render 'outer' %>", files:, assigns: {error: KeyError})
      expect(page).to raise_inside(KeyError).folded
      expect(page.lowered.error).to include(
        class: ActionView::Template::Error, cause: include(class: KeyError, cause: nil),
        frames: %w[scenes/_inner.erb:3 scenes/_outer.erb:2 scenes/show.html.erb:1], templates: /_outer\.erb.*show\.html\.erb/
      )
    end

    it "is not wrapped unless it is a StandardError" do
      page = scene("<%= render 'outer' %>", files:, assigns: {error: NotImplementedError})
      expect(page).to raise_inside(NotImplementedError)
      expect(page.lowered.error).to include(class: NotImplementedError)
    end

    it "is a syntax error for a partial that does not parse" do
      expect(with_partial("<%= render 'x' %>", "<% if %>")).to raise_inside(ActionView::SyntaxErrorInTemplate, /syntax error while rendering/)
    end
  end

  it "finds a partial, and those that it renders, in the formats given" do
    files = {"scenes/_x.html.erb" => "html", "scenes/_x.text.erb" => "text+<%= render 'y' %>", "scenes/_y.html.erb" => "no", "scenes/_y.text.erb" => "y"}
    page = scene("<% [:text, %i[json html], nil].each do |formats| %><%= render partial: 'x', formats: %> <% end %>", files:)
    expect(page).to give("text+y html html ")
    expect(scene("<%= render partial: 'x', formats: :nope %>", files:)).to match_stock.raising(ActionView::MissingTemplate, /formats.{2}\[:nope\]/).fast(:partials)
  end

  describe "options that are left to Rails" do
    it "still take effect" do
      files = {"scenes/_x.html.erb" => "html", "scenes/_x.text.erb" => "text", "scenes/_box.html.erb" => "(<%= yield %>)"}
      page = scene("<%= render partial: 'x', object: 1, formats: :text %> <%= render partial: 'x', layout: 'box' %>", files:)
      expect(page).to match_stock.with_body("text (html)").fast(:lookup)
    end

    it "include those that a hash gives by default" do
      files = {"scenes/_x.erb" => "x", "scenes/_box.erb" => "(<%= yield %>)"}
      page = scene("<%= render Hash.new { |_, key| 'box' if key == :layout }.update(partial: 'x') %>", files:)
      expect(page).to match_stock.with_body("(x)").fast(:lookup)
    end
  end

  describe "a patch after boot" do
    let(:page) { with_partial("<%= render partial: 'x', object: 1 %>", "<%= x %><%= local_assigns[:added] %>") }

    {
      "prepended to a renderer" => -> { ActionView::PartialRenderer.prepend(Module.new { def render(*) = @locals.update(added: 2).then { super } }) },
      "included in a renderer" => lambda do
        ActionView::ObjectRenderer.include(Module.new { def render_partial_template(view, locals, *) = super(view, locals.merge(added: 2), *) })
      end,
      "to a renderer's new" => -> { ActionView::ObjectRenderer.define_singleton_method(:new) { |context, options| super(context, options.merge(locals: {added: 2})) } },
      "chained on Template#render" => lambda do
        ActionView::Template.class_eval do
          alias_method :render_without_added, :render
          def render(view, locals, *, **, &) = render_without_added(view, locals.merge(added: 2), *, **, &)
        end
      end
    }.each do |kind, patch|
      it "wins when it is #{kind}" do
        in_own_process do
          expect(page).to give("1")
          silence_warnings(&patch)
          expect([page.stock.body, page.lowered.body]).to all eq("12")
          expect(Roundhouse.status.unlinked.keys).to eq [:partials]
        end
      end
    end
  end

  describe "a subscriber to every Action View event" do
    def page_with_events(source, partial)
      files = {"scenes/show.erb" => source, "scenes/_x.erb" => partial, "models/_model.erb" => "", "layouts/scenes.erb" => "<%= yield %>"}
      action_scene(files, assigns: {mixed: %w[models/model scenes/x].map { |path| Rendering::Model.new(path) }}) do
        events = []
        note = lambda do |name, *, payload|
          payload = payload.except(:exception_object).merge(payload.slice(:locals).transform_values(&:keys))
          events << "#{name.delete_suffix(".action_view")} #{payload.to_a.inspect}".gsub("#{view_paths.first}/", "")
        end
        ActiveSupport::Notifications.subscribed(note, /\.action_view\z/) { suppress(ActionView::Template::Error) { render_to_string } }
        render plain: events.join("\n")
      end
    end

    it "gets the same payloads in the same order" do
      page = page_with_events("<%= render 'x', a: 1 %><%= render partial: 'x', collection: [1, 2] %><%= render @mixed %><%= render [] %>", "")
      expect(page).to give(/^render_partial \[\[:identifier, "scenes._x.erb"\], \[:layout, nil\], \[:locals, \[:a\]\], \[:cache_hit, nil\]\]$/)
      expect(page.lowered.body.lines.map { |line| line.split.first }.tally).to eq(
        "!render_template" => 7, "render_partial" => 1, "render_collection" => 3, "render_template" => 1, "render_layout" => 1
      )
    end

    it "hears of each compilation on the first render" do
      page = page_with_events("<%= render 'x' %>", "<%= tag.br %>")
      first = page.lowered.body
      expect(first).to eq(page.stock.body)
      expect(first.scan("!compile_template").size).to eq 3
    end

    it "gets the exception" do
      page = page_with_events("<%= render 'x' %>", "<% raise 'no' %>")
      expect(page).to give(/^render_partial .*:exception, \["ActionView::Template::Error", "no"\]/)
    end

    it "gets the caller's own locals" do
      source = <<~ERB.chomp
        <% locals, seen = {a: 1}, nil -%>
        <% ActiveSupport::Notifications.subscribed(->(event) { seen = event.payload[:locals] }, "render_partial.action_view") { render "x", locals } -%>
        <%= seen.equal?(locals) %>
      ERB
      expect(with_partial(source, "")).to give("true")
    end
  end
end
