# frozen_string_literal: true

require "support/rendering"

RSpec.describe "template handlers and view gems" do
  include Rendering

  let(:assigns) { {article: Article.second} }
  let(:link) { %(<a class="x" href="/articles/2">Layouts &amp; partials</a>) }

  it "folds helpers inside Haml" do
    in_own_process do
      require "haml"
      require "haml/rails_template"
      files = {
        "scenes/show.html.haml" => %(%p= link_to @article.title, @article, class: "x"\n= tag.div id: "y" do\n  = render "row", text: "<"\n),
        "scenes/_row.html.haml" => "-# locals: (text:)\n= tag.b text\n= text\n"
      }
      expect(scene(files:, assigns:)).to match_stock.with_body(%r{<p>#{link}</p>\n<div id="y"><b>&lt;</b>\n&lt;\n+</div>}).folded.fast(:partials, :lookup)
      failing = scene(files: {"scenes/show.html.haml" => %(= link_to "a", "/b"\n%p\n  - raise KeyError\n)})
      expect(failing).to match_stock.raising(KeyError).folded
      expect(failing.lowered.error).to include(frames: ["scenes/show.html.haml:3"])
    end
  end

  it "folds helpers inside Slim" do
    in_own_process do
      require "slim"
      Slim::Railtie.instance.run_initializers(:default, Rails.application)
      files = {
        "scenes/show.html.slim" => %(p = link_to @article.title, @article, class: "x"\n= tag.div id: "y" do\n  = render "row", text: "<"\n),
        "scenes/_row.html.slim" => "= tag.b text\n= text\n"
      }
      expect(scene(files:, assigns:)).to match_stock.with_body(%(<p>#{link}</p><div id="y"><b>&lt;</b>&lt;</div>)).folded.fast(:partials, :lookup)
    end
  end

  it "renders Jbuilder's partials, singly and as a collection" do
    files = {
      "scenes/show.json.jbuilder" => %(json.one { json.partial! "row", row: 1 }\njson.all [2, 3], partial: "row", as: :row\njson.none [], partial: "row", as: :row),
      "scenes/_row.json.jbuilder" => "json.n row\njson.html tag.b(row)"
    }
    page = action_scene(files) { render formats: :json }
    expect(page).to match_stock.fast(:lookup).skipping(/Template#instrument_render_template/)
    rows = (1..3).map { |n| {"n" => n, "html" => "<b>#{n}</b>"} }
    expect(JSON.parse(page.lowered.body)).to eq("one" => rows.first, "all" => rows.drop(1), "none" => [])
  end

  it "renders Builder, Ruby and raw templates" do
    files = {"scenes/_a.builder" => "xml.a '<'", "scenes/_b.ruby" => "tag.b('<')", "scenes/_c.raw" => "<c>", "scenes/_d.html.html" => "<d>"}
    page = scene("<%= render partial: 'a', formats: :xml %><%= render 'b' %><%= render 'c' %><%= render 'd' %>", files:)
    expect(page).to match_stock.with_body("<a>&lt;</a>\n<b>&lt;</b><c><d>").fast(:lookup)
  end

  describe "when the Ruby for a template is not what was built" do
    let!(:page) { scene(%(<%= link_to "a", "/b" %>\n)) }

    it "obeys a handler that has taken over ERB" do
      in_own_process do
        erb = ActionView::Template.handler_for_extension(:erb)
        ActionView::Template.register_template_handler(:erb, ->(template, source) { erb.call(template, source.sub("/b", "/c")) })
        expect(page).to match_stock.with_body(%(<a href="/c">a</a>\n)).fast(:links)
      end
    end

    it "obeys another erb_implementation" do
      handler = ActionView::Template::Handlers::ERB
      engine = Class.new(handler::Erubi) { def initialize(input, options) = super(input.sub("/b", "/c"), options) }
      with_setting(handler, :erb_implementation, engine) { expect(page).to match_stock.with_body(%(<a href="/c">a</a>\n)).fast(:links) }
    end

    it "obeys annotations" do
      with_setting(ActionView::Base, :annotate_rendered_view_with_filenames, true) do
        expect(page).to match_stock.with_body(%r{\A<!-- BEGIN .*<a href="/b">a</a>\n<!-- END }m).fast(:links)
      end
    end
  end

  it "folds under frozen_string_literal, on the same lines" do
    with_setting(ActionView::Template, :frozen_string_literal, true) do
      expect(scene(%(<%= link_to "a", "/b" %>\n<%= "".frozen? %> <%= __LINE__ %>))).to match_stock.with_body(%(<a href="/b">a</a>\ntrue 2)).folded
    end
  end

  it "reads a template in the encoding that it declares" do
    page = scene("<%# encoding: ISO-8859-1 %>\xE9<%= tag.b '\xE8' %>".b)
    expect(page).to match_stock.with_body("é<b>è</b>").folded
  end

  it "keeps the encoding of literals when the app's is not UTF-8" do
    in_own_process do
      page = scene("<%= tag.br %><%= ''.encoding %>")
      silence_warnings { Encoding.default_internal = Encoding.default_external = Encoding::ISO_8859_1 }
      expect(page).to match_stock.with_body("<br>ISO-8859-1").on_stock_rails
    end
  end

  it "renders Kaminari's partials, and logs what Rails logs" do
    in_own_process do
      require "kaminari"
      files = {"scenes/show.html.erb" => "<%= paginate Kaminari.paginate_array([*1..9]).page(2).per(3) %><%= render 'x' %>", "scenes/_x.erb" => ""}
      theme = ActionView::FileSystemResolver.new(File.join(Gem.loaded_specs["kaminari-core"].full_gem_path, "app/views"))
      page = action_scene(files) do
        append_view_path theme
        log = StringIO.new
        ActionView::Base.logger = Logger.new(log, formatter: ->(*, line) { "#{line[%r{Rendered .*/(\S+)}, 1]} " })
        Rails.event.debug_mode = true if Rails.respond_to?(:event)
        render plain: render_to_string + log.string.squish
      end
      expect(page).to match_stock.with_body(%r{<a rel="next" href="/\?page=3">3</a>.*_x.erb show.html.erb\z}m).fast(:partials, :lookup)
    end
  end

  it "shares its buffer, flow and virtual path with a ViewComponent" do
    skip "view_component is not installed" unless Gem.loaded_specs.key?("view_component")

    in_own_process do
      require "view_component"
      require "view_component/base"
      card = Object.const_set(:CardComponent, Class.new(ViewComponent::Base))
      card.renders_one :title
      card.erb_template %(<%= content_tag :h1, title %><%= content %><%= "<" %><%= render "scenes/x" %><% helpers.content_for :t, "slot" %>)
      source = <<~ERB.delete("\n")
        <%= "a" %><%= render CardComponent.new do |card| %>
        <% card.with_title do %><%= tag.i "&" %><% end %><%= tag.b @virtual_path %><% end %>
        <%= content_for :t %>
      ERB
      page = scene(source, files: {"scenes/_x.erb" => "<%= @virtual_path %>"})
      expect(page).to match_stock.with_body("a<h1><i>&amp;</i></h1><b>scenes/show</b>&lt;scenes/_xslot").fast(:partials, :lookup)
      expect(page.lowered.calls).to include(/\ARoundhouse::Sites\./)
    end
  end
end
