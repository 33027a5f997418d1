# frozen_string_literal: true

require "support/rendering"

RSpec.describe "templates preloaded at boot" do
  include Rendering

  let(:container) { ActionView::LookupContext::DetailsKey.view_context_class }

  def predictions(page)
    units = page.compilation.units
    preloads = Roundhouse::Preloads.new(units)
    units.to_h { |unit| [unit.source.path, preloads.for(unit.source)] }
  end

  def preloaded(page) = page.tap { Roundhouse::Runtime::Templates.preload(predictions(page), view_roots: [page.directory]) }

  # The templates whose Ruby the lowered lane's first request had to evaluate.
  def compiled_late(page)
    before = container.instance_methods(false).to_h { |name| [name, container.instance_method(name)] }
    page.lowered
    late = container.instance_methods(false).map { |name| container.instance_method(name) }.reject { |method| before[method.name] == method }
    late.map { |method| method.source_location.first.delete_prefix("#{page.directory}/") }
  end

  it "predicts the locals of literal renders, and of a model's own partial" do
    source = "<%= render 'x', b: 1, a: 2 %><%= render partial: 'shared/y', collection: [], as: :z %><%= render name %>"
    page = scene(source, files: signed("scenes/_x.erb", "other/_x.erb", "shared/_y.erb", "people/_person.erb"))
    expect(predictions(page).transform_keys { |path| path.delete_prefix("#{page.directory}/") }).to eq(
      "scenes/show.html.erb" => [[]], "scenes/_x.erb" => [%w[a b]], "other/_x.erb" => [], "shared/_y.erb" => [%w[z z_counter z_iteration]],
      "people/_person.erb" => [%w[person], %w[person person_counter person_iteration]]
    )
  end

  it "leaves a request only what was not predicted" do
    files = {"scenes/_x.en.html+phone.erb" => "<%= tag.b a %>", "scenes/_y.erb" => "y", "layouts/scenes.html.erb" => "(<%= yield %>)"}
    page = preloaded(scene("<% lookup_context.variants = :phone %><%= render 'x', a: 1 %><%= render 'y'.itself %>", files:))
    expect(compiled_late(page)).to eq ["scenes/_y.erb"]
    expect(page).to match_stock.with_body("(<b>1</b>y)").folded
  end

  it "has preloaded the app's own templates" do
    locations = container.instance_methods(false).map { |name| container.instance_method(name).source_location.first }
    expect(locations).to include(*%w[articles/edit.html.erb articles/_form.html.erb].map { |name| "#{PlainApp::ROOT}/app/views/#{name}" })
  end

  it "serves every set of strict locals from one method" do
    source = "<%= render 'x', x: 1 %><%= render 'x', x: 2, y: 3 %><%= render partial: 'x', collection: [4] %>"
    page = preloaded(scene(source, files: {"scenes/_x.erb" => "<%# locals: (x:, y: 0) %><%= tag.b x + y %>"}))
    expect(compiled_late(page)).to be_empty
    expect(page).to match_stock.with_body("<b>1</b><b>5</b><b>4</b>").folded
  end

  it "does not fold a helper that a local hides" do
    page = preloaded(scene("<%= render 'x', tag: @tag %>", files: {"scenes/_x.erb" => "<%= tag.br %>"}, assigns: {tag: Struct.new(:br).new("local")}))
    expect(compiled_late(page)).to be_empty
    expect(page).to match_stock.with_body("local").fast(:partials)
  end

  it "compiles again for a view with its own container" do
    view_class = ActionView::Base.with_empty_template_cache
    page = action_scene({"scenes/page.erb" => "<%= tag.br %>"}) do
      render plain: view_class.with_view_paths(view_paths).render(template: "scenes/page")
    end
    expect(preloaded(page)).to match_stock.with_body("<br>").folded
  end

  it "obeys a setting that changes after boot" do
    page = preloaded(scene("<%= tag.br %>\n"))
    with_setting(ActionView::Template::Handlers::ERB, :strip_trailing_newlines, true) do
      expect(compiled_late(page)).to eq ["scenes/show.html.erb"]
      expect(page).to match_stock.with_body("<br>").fast(:lookup)
    end
  end

  it "obeys a file that is edited or added after boot" do
    page = preloaded(scene("<%= render 'x' %>", files: {"scenes/_x.erb" => "old"}))
    File.write("#{page.directory}/scenes/show.html.erb", "<%= render 'x' %> edited")
    File.write("#{page.directory}/scenes/_x.html.erb", "new")
    expect(page).to match_stock.with_body("new edited").fast(:partials)
  end

  it "leaves Rails' resolvers and the I18n backend unasked" do
    page = scene("<%= tag.br %>")
    calls = []
    TracePoint.new(:call) { |point| calls << point.method_id }.enable { preloaded(page) }
    expect(calls).to include(:compiled_source)
    expect(calls & %i[find_all build_path_regex available_locales]).to be_empty
  end

  it "reports a template's fault at its first render, as Rails does" do
    {"<% if %>" => ActionView::SyntaxErrorInTemplate, "<%# locals: (a) %>" => ArgumentError}.each do |source, error|
      expect(preloaded(scene(source))).to match_stock.raising(error).fast(:lookup)
    end
  end

  it "sends the compile event at the first render" do
    page = preloaded(scene("<%= tag.br %>"))
    heard = []
    ActiveSupport::Notifications.subscribed(->(event) { heard << event.payload[:virtual_path] }, "!compile_template.action_view") do
      expect(compiled_late(page)).to be_empty
    end
    expect(heard).to eq ["scenes/show"]
  end

  it "lets a gem that rewrites source as it is read do so once for a template" do
    in_own_process do
      page = preloaded(scene("page"))
      ActionView::Template.prepend(Module.new { def encode! = super + " rewrite #{@rewrites = @rewrites.to_i + 1}" })
      expect(page).to match_stock.with_body("page rewrite 1").fast(:lookup)
    end
  end

  it "shows a gem that wraps compiled_source the whole of it" do
    in_own_process do
      page = preloaded(scene("page"))
      ActionView::Template.prepend(Module.new { private def compiled_source = super.sub("'page'", "'wrapped'") })
      expect(page).to match_stock.with_body("wrapped").fast(:lookup)
    end
  end
end
