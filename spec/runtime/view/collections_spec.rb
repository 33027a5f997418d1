# frozen_string_literal: true

require "support/rendering"

RSpec.describe "collections" do
  include Rendering

  def give(body) = match_stock.with_body(body).fast(:partials, :lookup)

  def each_of(collection, partial, options = "", **)
    scene("<%= render partial: 'x', collection: #{collection}#{options} %>", files: {"scenes/_x.erb" => partial}, **)
  end

  it "counts from 0, and knows the first and last" do
    partial = "<%= [x, x_counter, x_iteration.size, x_iteration.first?, x_iteration.last?].join(',') %> "
    expect(each_of("%w[a b]", partial)).to give("a,0,2,true,false b,1,2,false,true ")
  end

  it "names all three locals after as:" do
    expect(each_of("[1]", "<%= local_assigns.keys.join(' ') %>", ", as: :y")).to give("y y_counter y_iteration")
  end

  it "returns safe text" do
    page = scene("<%= probe render(partial: 'x', collection: %w[< é]) %>", files: {"scenes/_x.erb" => "<%= x %>"})
    expect(page).to give(%(ActiveSupport::SafeBuffer(UTF-8, safe) "&lt;é"))
  end

  it "uses one hash for every item, and it is the caller's" do
    source = "<% locals = {sum: 0} %><%= render partial: 'x', collection: [1, 2, 3], locals: %> <%= locals.values_at(:sum, :x) %>"
    expect(scene(source, files: {"scenes/_x.erb" => "<%= local_assigns[:sum] += x %>"})).to give("136 [6, 3]")
  end

  it "keeps an item that is an array whole" do
    expect(each_of("{a: 1, b: 2}", "<%= x.inspect %>")).to give("[:a, 1][:b, 2]")
  end

  describe "with strict locals" do
    {"x:" => "x", "x:, x_counter:" => "x x_counter", "x:, **rest" => "x x_counter x_iteration"}.each do |signature, passed|
      it "passes #{passed} to (#{signature})" do
        expect(each_of("[1, 2]", "<%# locals: (#{signature}) %>\n<%= local_assigns.keys.join(' ') %>,")).to give("#{passed}," * 2)
      end
    end
  end

  describe "that are empty" do
    it "return nil" do
      source = "<%= render([]) || 'none' %> <%= render(Article.none) || 'none' %> <%= render(partial: 'x', collection: nil) || 'none' %>"
      expect(scene(source, files: {"scenes/_x.erb" => ""})).to give("none none none")
    end

    it "still need a partial that is named" do
      expect(scene("<%= render partial: 'absent', collection: [] %>")).to match_stock.raising(ActionView::MissingTemplate, /_absent/).skipping(/CollectionRenderer#render_collection/)
    end
  end

  describe "of several kinds" do
    let(:files) { {"cats/_cat.erb" => "cat<%= cat_counter %> ", "dogs/_dog.erb" => "dog<%= dog_counter %>,<%= local_assigns.key?(:cat) %> "} }
    let(:pets) { %w[cats/cat dogs/dog cats/cat].map { |path| Rendering::Model.new(path) } }

    it "picks a partial for each, and counts across them" do
      expect(scene("<%= render @pets %>", files:, assigns: {pets:})).to give("cat0 dog1,true cat2 ")
    end

    it "finds a missing partial only on reaching its item" do
      source = "<% suppress(ActionView::MissingTemplate) { render @pets } %><%= @seen %>"
      expect(scene(source, files: {"cats/_cat.erb" => "<% @seen = 'cat' %>"}, assigns: {pets:})).to match_stock.with_body("cat").fast(:partials)
    end

    it "asks the collection what Rails asks, in its order" do
      assigns = -> { [].then { |log| {log:, pets: Rendering::Spy.new(pets, log)} } }
      page = scene("<% render partial: @pets %><%= @log.join(' ') %>", files:, assigns:)
      expect(page).to give("to_ary? map length? length size each_with_index")
    end
  end

  describe "of records" do
    it "asks a relation what Rails asks, in its order" do
      assigns = -> { [].then { |log| {log:, articles: Rendering::Spy.new(Article.all, log)} } }
      page = scene("<% render partial: 'x', collection: @articles %><%= @log.join(' ') %>", files: {"scenes/_x.erb" => ""}, assigns:)
      expect(page).to give("preload_associations? loaded? skip_preloading! length? length size preload_associations each")
    end

    it "preloads associations with the same queries" do
      page = each_of("Article.preload(:comments)", "<%= x.comments.size %>")
      expect(page).to give("210")
      expect(page.lowered.sql.size).to eq 2
    end

    it "renders an association" do
      page = scene("<%= render Article.first.comments %>", files: {"comments/_comment.erb" => "<%= comment.commenter %>."})
      expect(page).to give("Reader 1.Reader 2.")
    end
  end

  it "takes the size of a collection that has no length" do
    expect(each_of("(1..2)", "<%= x %>/<%= x_iteration.size %> ")).to give("1/2 2/2 ")
  end

  it "leaves a spacer and a layout to Rails" do
    files = {"scenes/_x.erb" => "<%= x %>", "scenes/_gap.erb" => ",", "scenes/_box.erb" => "(<%= yield %>)"}
    page = scene("<%= render partial: 'x', collection: [1, 2], spacer_template: 'gap', layout: 'box' %>", files:)
    expect(page).to match_stock.with_body("(1),(2)").fast(:lookup)
  end
end
