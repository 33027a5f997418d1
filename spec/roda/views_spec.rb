# frozen_string_literal: true

require "tmpdir"
require_relative "support/linked"

RSpec.describe "Roda's views and tokens" do
  include Linked

  around do |example|
    Dir.mktmpdir do |folder|
      @views = folder
      {layout: "[<%== yield %>]", other: "(<%== yield %>)", page: "<%= defined?(a) && a %><%= yield if block_given? %>", _item: "<i><%= defined?(a) && a %></i>", broken: "\n<% raise 'no' %>"}
        .each { |name, erb| File.write("#{folder}/#{name}.erb", erb) }
      example.run
    end
  end

  def scope(*plugins, **options)
    app = Class.new(Roda)
    app.plugin :partials, views: @views, escape: true, **options
    app.plugin :part
    app.plugin :route_csrf
    plugins.each { |plugin| app.plugin(*plugin) }
    app.freeze.new({"PATH_INFO" => "/", "rack.session" => {"_roda_csrf_secret" => "c2VjcmV0"}})
  end

  def results(scope)
    calls = [
      -> { view("page") }, -> { view(:page, locals: {a: "<a>"}) }, -> { view("page", locals: {b: 1}) { "block" } }, -> { view("page", {}) },
      -> { view("page", locals: nil) }, -> { view("page", layout: "other") }, -> { view(content: "text") }, -> { view("broken", locals: {}) },
      -> { partial("item") }, -> { partial("item", locals: {a: "&"}) }, -> { partial(:item) }, -> { partial("missing") }, -> { partial("../../etc/passwd") },
      -> { part("page", a: 1) }, -> { part("page", b: 2) }, -> { part("page", a: 3, b: 4) { "block" } }, -> { part("page", b: 5, a: 6) }, -> { part("missing") },
      -> { render("page", locals: {"a" => 7}) }, -> { render(:page, locals: {a: 8}) }, -> { render("page", locals: {}) },
      -> { view("../page", locals: {}) }, -> { partial("item", locals: {"not a name": 1}) }, -> { csrf_hmac("\xFF".b, :post, "/a") }, -> { csrf_hmac("\xFF".b, nil, "/é") }
    ]
    (calls * 2).map { |call| outcome { scope.instance_exec(&call) } }
  end

  [[[], {}], [[], {layout: false}], [[], {layout_opts: {locals: {a: 1}}}], [[], {cache: false}], [[[:render_locals, {render: {a: 2}}]], {}], [[:view_options], {}]].each do |plugins, options|
    it "are the same with #{plugins} and #{options}" do
      expect(results(scope(*plugins, **options))).to eq(on_stock { results(scope(*plugins, **options)) })
    end
  end

  it "find each template once" do
    render = scope.then { |app| -> { [app.view("page", locals: {a: 1}), app.partial("item"), app.part("page", a: 1), app.csrf_token("/")] } }
    render.call
    expect(calls_in(&render) & %i[find_template parse_template_opts _cached_template_method_lookup digest]).to be_empty
  end
end
