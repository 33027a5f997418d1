# frozen_string_literal: true

require "support/rendering"

RSpec.describe "the steps that a page leaves out" do
  include Rendering

  let(:files) do
    {"scenes/_part.html.erb" => "(<%= local_assigns[:a] %> <%= @virtual_path %>)", "layouts/boxed.html.erb" => "<%= yield :head %>[<%= yield %>]<%= probe(yield :none) %>"}
  end

  it "goes from the action to its template, its partials and its layout" do
    source = "<% content_for :head, '<' %><%= render 'part', a: 1 %><%= render partial: 'part' %><%= @virtual_path %>"
    expect(scene(source, files:, controller: proc { layout "boxed" })).to match_stock.with_body(/\A&lt;\[\(1 scenes._part\)\( scenes._part\)scenes.show\]/)
      .skipping(/ViewPaths#template_exists\?/, /Base#_run/, /Renderer#render_partial\z/, /Renderer#render_to_object/, /Template#compile!/)
  end

  it "calls a view's own `_run` and `_layout_for`, and a controller's own `template_exists?`" do
    helpers = proc do
      def _run(...) = "<#{super}>".html_safe

      def _layout_for(*) = super.upcase.html_safe
    end
    expect(scene("a<%= render 'part' %>", files:, helpers:, controller: proc { layout "boxed" })).to match_stock.with_body(/\A<\[<A<\(/).on_stock_rails
    expect(scene("a", controller: proc { def template_exists?(...) = false })).to match_stock.raising(ActionController::UnknownFormat).on_stock_rails
  end

  it "gives each result its own safe string, long or short" do
    source = "<% held = output_buffer; text = held.to_s %><%= 'é' * 400 %><% held.to_s << 'lost' %><%= probe(text) %><%= held.to_s.bytesize %>"
    expect(scene(source)).to match_stock.with_body(/\Aé{400}ActiveSupport::SafeBuffer\(UTF-8, safe\) ""\d{3}\z/).skipping(/OutputBuffer#<</)
  end

  it "hands the view variables of any name, and none that the controller hides" do
    hiding = proc { private def _protected_ivars = super + [:@secret] }
    source = "<%= assigns.keys.grep_v(/marked/).map { [_1, _1.encoding, _1.frozen?] }.join(' ') %>"
    expect(scene(source, assigns: {:é => 1, :secret => 2, :a => 3}, controller: hiding)).to match_stock.with_body("é UTF-8 true a US-ASCII true").skipping(/#_normalize_render/)
  end

  it "lists the controller's variables before it asks which are hidden" do
    hiding = proc { private def _protected_ivars = @hidden ||= super + [:@secret] }
    expect(scene("<%= @hidden.inspect %> <%= @secret.inspect %>", assigns: {secret: 1}, controller: hiding)).to match_stock.with_body("nil nil").skipping(/#_normalize_render/)
  end

  it "asks the controller for a token directly, unless a helper stands between" do
    source = "<%= csrf_meta_tags %><%= button_to 'a', '/b' %>"
    protecting = proc { self.allow_forgery_protection = true }
    expect(scene(source, controller: protecting)).to match_stock.with_body(/authenticity_token/).skipping(/HelperMethods#form_authenticity_token/)
    expect(scene(source, controller: protecting, helpers: proc { def form_authenticity_token(**) = "own" })).to match_stock.with_body(/"own".*"own"/).on_stock_rails
    expect(scene(source, controller: proc { def protect_against_forgery? = false })).to match_stock.with_body(/\A<form(?!.*token)/).skipping(/HelperMethods#protect/)
  end

  it "adds to the `link` header for as long as there is room" do
    source = "<% 40.times { |number| send_preload_links_header([%(</a\#{number}.css>; rel=preload; as=style)]) } %><%= response.headers['link'].count(',') %>"
    expect(scene(source)).to match_stock.with_body(/\A2\d\z/).skipping(/ControllerHelper#respond_to\?/)
  end

  it "takes a record for its own model, unless it says otherwise" do
    expect(scene("<%= dom_id @it %>", assigns: {it: Article.first})).to match_stock.skipping(/AttributeMethods#respond_to\?/)
    disguised = Article.first.tap { |article| def article.to_model = Comment.new }
    expect(scene("<%= dom_id @it %>", assigns: {it: disguised})).to match_stock.with_body("new_comment").on_stock_rails
    hidden = Class.new(Article) { private :to_partial_path }.tap { |model| def model.name = "Article" }
    expect(scene("<%= render @it %>", assigns: {it: hidden.new})).to match_stock.raising(ArgumentError).on_stock_rails
  end

  it "does not find a method that a column is named after, unless that column was selected" do
    Article.with_connection { |connection| connection.create_table(:devices) { |table| table.string :model_name, :to_partial_path } }
    # The usual way to let such a column be.
    stub_const("Device", Class.new(ApplicationRecord) { def self.instance_method_already_implemented?(name) = name.match?(/model_name|to_partial_path/) || super })
    Device.create!
    source = "<%= form_with(model: @it, scope: :gadget, url: '/') { |form| form.submit } %>"
    expect(scene(source, assigns: {it: Device.first})).to match_stock.with_body(/"Update Device"/).on_stock_rails
    expect(scene(source, assigns: {it: Device.select(:id).first})).to match_stock.with_body(/"Update Gadget"/).on_stock_rails
    expect(scene("<%= render @it %>", assigns: {it: Device.select(:id).first})).to match_stock.raising(ArgumentError).on_stock_rails
  ensure
    Article.with_connection { |connection| connection.drop_table(:devices) }
  end
end
