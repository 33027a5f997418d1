# frozen_string_literal: true

require "support/rendering"
require "action_view/testing/resolvers"

RSpec.describe "template lookup" do
  include Rendering

  def find(body) = match_stock.with_body(body).fast(:lookup)

  # For a page that asks something new in its second request, and so is warm only from its third.
  def expect_without_search(page, *bodies)
    outcomes = bodies.map { page.lowered }
    expect(outcomes.map(&:body)).to eq bodies
    expect(outcomes.flat_map { |outcome| outcome.calls.grep(/PathSet#find_all/) }).to be_empty
  end

  describe "among files of one name" do
    around { |example| with_locales(:en, :de) { I18n.with_locale(:en, &example) } }

    {
      "format before locale" => %w[show.html.erb show.de.text.erb],
      "locale before variant" => %w[show.de.html.erb show.html+phone.erb],
      "variant before handler" => %w[show.html+phone.html show.html.raw],
      "the handler that was registered first" => %w[show.html.erb show.html.html],
      "the plain file when no other suits" => %w[show.html.erb show.html+watch.erb]
    }.each do |rank, (winner, loser)|
      it "ranks #{rank}" do
        page = action_scene(signed("scenes/#{winner}", "scenes/#{loser}")) { render formats: %i[html text], locale: %i[de en], variants: :phone }
        expect(page).to find("scenes/#{winner}")
      end
    end

    it "follows I18n.locale when an action changes it" do
      page = action_scene(signed("scenes/show.html.erb", "scenes/show.de.html.erb")) do
        render plain: %i[en de en].map { |locale| (I18n.locale = locale) && render_to_string }.join(" ")
      end
      expect(page).to find("scenes/show.html.erb scenes/show.de.html.erb scenes/show.html.erb")
    end

    it "follows variants as they change" do
      page = action_scene(signed("scenes/show.html.erb", "scenes/show.html+phone.erb")) do
        render plain: [nil, :phone, :watch].map { |variant| render_to_string(variants: variant) }.join(" ")
      end
      expect(page).to find("scenes/show.html.erb scenes/show.html+phone.erb scenes/show.html.erb")
    end

    it "admits HTML when the only format is :js" do
      files = {"scenes/show.js.erb" => "js(<%= render 'row' %>)", "scenes/_row.html.erb" => "html"}
      expect(action_scene(files, env: {"HTTP_ACCEPT" => "text/javascript", "HTTP_X_REQUESTED_WITH" => "XMLHttpRequest"})).to find("js(html)")
    end

    it "obeys an override of details_for_lookup" do
      details = proc { def details_for_lookup = {variants: [:phone]} }
      expect(action_scene(signed("scenes/show.html.erb", "scenes/show.html+phone.erb"), declare: details)).to find("scenes/show.html+phone.erb")
    end
  end

  describe "prefixes" do
    it "searches the controller's, not the calling template's folder" do
      files = signed("scenes/_form.erb", "shared/_form.erb").merge("shared/_box.erb" => "<%= render 'form' %>")
      expect(scene("<%= render 'shared/box' %>", files:)).to find("scenes/_form.erb")
    end

    it "falls back to the parent controller's" do
      expect(scene("<%= render 'form' %>", files: signed("application/_form.erb"))).to find("application/_form.erb")
    end

    it "asks _prefixes in each request, as Devise needs" do
      prefixes = proc { def _prefixes = [request.env["scene.assigns"][:scope], *super] }
      scopes = %w[users admins].cycle
      page = action_scene(signed("users/show.erb", "admins/show.erb"), declare: prefixes, assigns: -> { {scope: scopes.next} })
      expect(page).to match_stock.with_body("admins/show.erb").on_stock_rails
      expect_without_search(page, "users/show.erb", "admins/show.erb")
    end

    it "sees a list, or a prefix in it, that is changed in place" do
      source = <<~ERB.delete("\n")
        <% lookup_context.prefixes = ["none", +"a"] %><%= render "x" %>
        <% lookup_context.prefixes.last.replace("b") %> <%= render "x" %>
        <% lookup_context.prefixes.insert(1, "a") %> <%= render "x" %>
      ERB
      expect(scene(source, files: signed("a/_x.erb", "b/_x.erb"))).to find("a/_x.erb b/_x.erb a/_x.erb")
    end

    it "asks a prefix that is not a string for its text each time" do
      tenant = Struct.new(:folders) { def to_s = Thread.current[:tenant_folder] }.new
      def tenant.empty? = false
      source = %(<% %w[a b].each { |f| Thread.current[:tenant_folder] = f %><%= lookup_context.find("x", [@tenant], true).virtual_path %> <% } %>)
      expect(scene(source, files: signed("a/_x.erb", "b/_x.erb"), assigns: {tenant:})).to match_stock.with_body("a/_x b/_x ").on_stock_rails
    end

    it "takes nil, false or an empty list for none" do
      source = %(<%= [nil, false, []].map { |none| lookup_context.exists?("scenes/show", none) } %>)
      expect(scene(source)).to match_stock.with_body("[true, true, true]").on_stock_rails
    end
  end

  describe "view paths" do
    it "follows prepend_view_path in a callback, request by request" do
      themes = %w[dark light].cycle
      choose = proc { before_action { prepend_view_path File.join(view_paths.first.path, @theme) } }
      files = signed("scenes/show.erb", "dark/scenes/show.erb", "light/scenes/show.erb")
      page = action_scene(files, declare: choose, assigns: -> { {theme: themes.next} })

      in_own_process do # Rails keeps a resolver for each folder for good.
        expect(page).to match_stock.with_body("light/scenes/show.erb").on_stock_rails
        expect_without_search(page, "dark/scenes/show.erb", "light/scenes/show.erb")
      end
    end

    it "follows a path that is added in the middle of a template" do
      theme = ActionView::FixtureResolver.new("scenes/_x.erb" => "theme")
      source = %(<%= render "x" %> <% lookup_context.prepend_view_paths([@theme]) %><%= render "x" %>)
      expect(scene(source, files: {"scenes/_x.erb" => "app"}, assigns: {theme:})).to find("app theme")
    end

    it "keeps apart two resolvers that are equal" do
      alike = Class.new(ActionView::FixtureResolver) { def hash = 0 }
      themes = %w[one two].map { |text| alike.new("_x.erb" => text) }
      source = %(<%= @themes.map { |theme| ActionView::LookupContext.new([theme]).find("x", [], true).source }.join(" ") %>)
      expect(scene(source, assigns: {themes:})).to find("one two")
    end

    it "asks a resolver of the app's own every time" do
      database = Class.new(ActionView::Resolver) do
        def find_templates(name, prefix, partial, _details, locals = [])
          return [] unless partial

          @version = @version.to_i + 1
          [ActionView::Template.new("version #{@version}", "db", ActionView::Template.handler_for_extension(:erb), locals:, format: :html)]
        end
      end
      page = action_scene({"scenes/show.erb" => "<%= render 'x' %>, <%= render 'x' %>"}) { append_view_path database.new }
      expect(page).to match_stock.with_body("version 1, version 2").fast(:partials)
    end

    it "notices a resolver that is extended after it has answered" do
      page = action_scene({"scenes/show.erb" => "<%= render 'x' %>", "scenes/_x.erb" => "app"}) do
        prepend_view_path(theme = ActionView::FixtureResolver.new("scenes/_x.erb" => "theme"))
        before = render_to_string
        def theme.find_all(*) = []
        render plain: "#{before} #{render_to_string}"
      end
      expect(page).to match_stock.with_body("theme app").fast(:partials)
    end

    it "asks a file system resolver that overrides its search every time" do
      rotating = Class.new(ActionView::FileSystemResolver) do
        def find_all(name, *rest) = super((name == "x") ? (@names ||= %w[a b].cycle).next : name, *rest)
      end
      files = {"scenes/show.erb" => "<%= render 'x' %><%= render 'x' %>", "scenes/_a.erb" => "a", "scenes/_b.erb" => "b"}
      page = action_scene(files) { prepend_view_path rotating.new(view_paths.first.path) }
      expect(page).to match_stock.with_body("ab").fast(:partials)
    end
  end

  describe "Rails' own cache" do
    let(:source) do
      <<~ERB.delete("\n")
        <% file = File.join(__dir__, "_late.erb") %>
        <% view_paths.each(&:clear_cache) %>
        <%= lookup_context.exists?("late", ["scenes"], true) %>
        <% File.write(file, "") %> <%= lookup_context.exists?("late", ["scenes"], true) %>
        <%= lookup_context.disable_cache { " \#{lookup_context.exists?("late", ["scenes"], true)}" } %>
        <% view_paths.each(&:clear_cache) %> <%= lookup_context.exists?("late", ["scenes"], true) %>
        <% File.delete(file) %>
      ERB
    end

    it "hides a new file until it is disabled or cleared" do
      expect(scene(source)).to match_stock.with_body("false false true true").on_stock_rails
    end
  end

  it "gives each caller of find_all a list of its own" do
    source = %(<%= Array.new(2) { lookup_context.find_all("show", ["scenes"]).shift.virtual_path }.join(" ") %>)
    expect(scene(source)).to find("scenes/show scenes/show")
  end

  it "tells a partial from a template, and one set of locals from another" do
    source = %(<%= render "x", a: 1 %> <%= render "x", b: 2 %> <%= render template: "scenes/x" %>)
    files = {"scenes/_x.erb" => "<%= defined?(a) ? 'a' : 'b' %>", "scenes/x.erb" => "template"}
    expect(scene(source, files:)).to find("a b template")
  end

  it "raises Rails' own error for a missing template" do
    expect(scene("\n<%= render 'absent' %>")).to match_stock.raising(ActionView::MissingTemplate, %r{Missing partial scenes/_absent, application/_absent}).fast(:partials)
  end

  it "stays right with many lists of locals for one name" do
    count = 40
    source = %(<%= (1..#{count}).sum { |n| render("x", "n\#{n}": n).to_i } %>)
    expect(scene(source, files: {"scenes/_x.erb" => "<%= local_assigns.values.first %>"})).to match_stock.with_body((1..count).sum.to_s).fast(:partials)
  end

  it "lets an override of find_template change the prefixes it is given" do
    page = action_scene({"scenes/show.erb" => "<%= render 'shared/x' %>"}.merge(signed("theme/shared/_x.erb"))) do
      def lookup_context.find_template(name, prefixes, partial, *) = super(name, partial ? prefixes << "theme" : prefixes, partial, *)
    end
    expect(page).to match_stock.with_body("theme/shared/_x.erb").fast(:partials)
  end

  it "obeys a detail that a gem registers" do
    in_own_process do
      ActionView::LookupContext.register_detail(:versions) { [] }
      ActionView::TemplateDetails::Requested.prepend(Module.new { def initialize(versions:, **) = super(variants: versions, **Hash(**).except(:variants)) })
      source = %(<%= render partial: "x", versions: :v2 %> <%= render "x" %> <% lookup_context.versions = :v2 %><%= render "x" %>)
      expect(scene(source, files: {"scenes/_x.html.erb" => "v1", "scenes/_x.html+v2.erb" => "v2"})).to find("v2 v1 v2")
    end
  end

  it "gives way to a patch of how templates are matched" do
    in_own_process do
      page = action_scene(signed("scenes/show.html.erb", "scenes/show.erb"))
      expect(page).to find("scenes/show.html.erb")
      ActionView::TemplateDetails.prepend(Module.new { def matches?(requested) = format.nil? })
      expect(page).to match_stock.with_body("scenes/show.erb").on_stock_rails
    end
  end

  it "gives threads that start together the right templates" do
    files = (1..6).to_h { |n| ["scenes/_p#{n}.erb", "<% Thread.pass %><%= tag.b n %>#{n}"] }
    files["scenes/page.erb"] = %(<% (1..6).each do |i| %><%= render partial: "p\#{i}", collection: [@n], as: :n %><% end %>)
    page = action_scene(files) do
      threads = Array.new(6) { |n| Thread.new { self.class.render(:page, assigns: {n:}) } }
      render plain: threads.map(&:value).join + self.class.render(:page, assigns: {n: 6})
    end
    expect(page).to find((0..6).to_a.product([*1..6]).map { |n, i| "<b>#{n}</b>#{i}" }.join).fast(:partials)
  end
end
