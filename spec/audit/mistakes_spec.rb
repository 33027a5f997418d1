# frozen_string_literal: true

require "support/app_copy"

RSpec.describe "the mistakes that check finds" do
  # Each line that ends in a code must be reported with it, and no other line may be.
  files = {
    "app/controllers/drafts_controller.rb" => <<~RUBY,
      class DraftsController < ApplicationController
        def index
          @comments = Comment.order(:id)
          @preloaded = Comment.includes(:article)
          @articles = Article.all
        end

        def show
          Article.where(titel: "a") # missing-column
          Article.where("titel = ?", params[:q]).count # missing-column
          Article.order(:titel).first # missing-column
          Article.joins(:comments).where(comments: {commenter: "a"}).where("comments.body = 'a'").count
          Article.select("id AS rank").order(:rank).first
          Comment.where(article: Article.first, "articles.id": 1)
          Article.includes(:coments) # missing-association
          Article.find(1).comments.joins(:article, "INNER JOIN articles a ON 1").preload(articl: :comments) # missing-association
          Article.find_by(title: params[:title]) # missing-index
          Comment.find_by(article_id: params[:id], commenter: params[:name])
          redirect_to artcle_path(1) # missing-route
          redirect_to article_comment_path(1, 2, :json, 4) # route-arguments
          redirect_to article_comments_path # route-arguments
          redirect_to [article_path, article_path(1, :json), article_comments_path(article_id: 1), article_path(1, :json, params.permit!)].sample
          redirect_to unlock_path if Rails.configuration.x.unlocking
          render partial: "drafts/absent" # missing-partial
        end
      end
    RUBY
    "app/views/drafts/index.html.erb" => <<~ERB,
      <%= render partial: "drafts/remark", collection: @comments, as: :comment %>
      <% @preloaded.each do |comment| %><%= comment.article.title %><% end %>
      <% @articles.each do |article| %><%= article.comments.where(commenter: "a").count %><% end %>
      <% @articles.each do |article| %><%= article.comments.map(&:body) %><% end %> # missing-preload
      <%= render "drafts/card", title: "<script>document.title = 'run'</script>" %> # missing-local
      <%= render "drafts/card", title: "a", body: "b" %><%= render "drafts/card", **@locals %>
      <%= render "nowhere" %> # missing-partial
      <%= render "form" %><%= back_url %>
    ERB
    "app/views/drafts/_remark.html.erb" => "<%= comment.article.title %> # missing-preload\n",
    "app/views/drafts/_card.html.erb" => "<%# locals: (title:, body:, footer: nil) %>\n<%= title %>\n",
    "app/views/unrouted/new.html.erb" => "<%= form_with url: confirmation_path(:user) %>\n",
    "app/models/note.rb" => <<~RUBY
      class Note < Article
        define_method(:a) { Arel.sql("1") }
        class_eval "def b = {}.with_indifferent_access"
        def method_missing(*) = @one ||= ActionCable.name && {}.with_indifferent_access
        def c = @two ||= 1
      end
    RUBY
  }

  before(:context) do
    @app = AppCopy.fresh(files).edit("config/routes.rb") { |ruby| ruby.sub("  root", "  resources :drafts, only: %i[index show]\n  root") }
    @run = @app.roundhouse("check", "--format", "json")
    @report = JSON.parse(@run.out, symbolize_names: true)
  end

  def places(report) = report[:mistakes].map { |mistake| mistake.values_at(:file, :line, :code) }

  it "are all of them, and no others, on a fresh clone" do
    expected = files.flat_map { |name, text| text.lines.each_with_index.filter_map { |line, index| line[/ # ([a-z-]+)$/, 1]&.then { |code| [name, index + 1, code] } } }
    expect(places(@report)).to match_array(expected)
    expect([@run.code, @report[:tree][:state]]).to eq [1, "missing"]
  end

  it "are the same in files with CRLF line ends and a byte order mark" do
    app = @app.copy
    [*files.keys.grep(/\.rb\z/), "db/schema.rb"].each { |name| app.edit(name) { |text| "\uFEFF#{text.gsub("\n", "\r\n")}" } }
    files.keys.grep(/\.erb\z/).each { |name| app.edit(name) { |text| text.gsub("\n", "\r\n") } }
    expect(JSON.parse(app.roundhouse("check", "--format", "json").out, symbolize_names: true)[:mistakes]).to eq @report[:mistakes]
  end

  it "are shown with their place, source and remedy" do
    expect(@app.roundhouse("check").out).to include(
      "drafts_controller.rb:9:19: Article has no column `titel` [missing-column]\n    | Article.where(titel: \"a\") # missing-column\n    help: correct the name"
    )
  end

  it "stop failing once they are ignored, and a bad entry is refused" do
    list = %(\uFEFF# Accepted.\r\nmissing-column "app/**/*" titel\r\n#{%w[association index route partial local preload].map { |kind| "missing-#{kind} app/**/*\n" }.join})
    app = @app.copy.write("config/roundhouse/ignored.txt" => list)
    expect(places(JSON.parse(app.roundhouse("check", "--format", "json").out, symbolize_names: true)).map(&:last).uniq).to eq %w[route-arguments]

    app.write("config/roundhouse/ignored.txt" => "#{list}route-arguments app/controllers/drafts_controller.rb\n")
    expect(app.roundhouse("check")).to have_attributes(code: 0, out: include("Mistakes: 0 in the app, 0 in gems, #{@report[:mistakes].size} ignored"))

    app.write("config/roundhouse/ignored.txt" => "\nmising-column app\n")
    expect(app.roundhouse("check")).to have_attributes(code: 2, err: include('ignored.txt:2: "mising-column" is no mistake\'s code'))
  end

  it "come with the answers to the seven questions, and the classes with unstable shapes" do
    lines = @report[:questions].to_h { |answer| [answer[:code], answer[:places].select { |place| place[:file] == "app/models/note.rb" }.map { |place| place[:line] }] }
    expect(lines).to eq(
      "varying-classes" => [1], "define-method" => [2], "raw-arel" => [2], "string-eval" => [3], "method-missing" => [4], "rails-components" => [4], "indifferent-access" => [4]
    )
    expect(@report[:unstable_classes]).to eq [{name: "Note", variables: %w[@one @two]}]
  end

  describe "in the HTML report" do
    # The page as a browser has it, once its script has run.
    def browse(query = "")
      browser = ENV["PATH"].split(File::PATH_SEPARATOR).product(%w[chromium chromium-browser google-chrome]).map { |pair| File.join(*pair) }.find { |path| File.executable?(path) }
      skip "no Chromium is installed" unless browser
      page = "#{@app.home}/report.html"
      File.write(page, @app.roundhouse("check", "--format", "html").out) unless File.exist?(page)
      flags = %W[--headless --no-sandbox --disable-gpu --disable-background-networking --no-first-run --user-data-dir=#{@app.home}/browser --dump-dom]
      require "nokogiri"
      Nokogiri::HTML5(Open3.capture3(browser, *flags, "file://#{page}#{query}").first.force_encoding("UTF-8"))
    end

    it "are shown beside the source, which stays text" do
      page = browse
      expect([page.title, page.css("script").size]).to eq ["roundhouse check", 1]
      expect(page.at_css('[id="app/views/drafts/index.html.erb:5"]').text).to include("<script>document.title = 'run'</script>", "requires the local `body`")
      expect(page.at_css('[id="app/views/probes/show.html.erb:1"]').text).to include('link_to "Home"', "Roundhouse::Sites.link_to_", "links folded")
    end

    it "can be searched for" do
      expect(browse("?q=MISSING-PRELOAD+drafts/_").css(".file:not([hidden]) summary").map(&:text)).to eq %w[app/views/drafts/_remark.html.erb]
    end
  end
end
