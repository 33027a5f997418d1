# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "static files" do
  include CallLanes

  let(:searching) { /FileHandler#each_candidate_filepath/ }
  let(:folder) { Dir.mktmpdir("é", PlainApp::SCRATCH) }
  let(:static) { ActionDispatch::Static.new(->(_) { [404, {}, ["the app"]] }, "#{folder}/public") }

  def write(*names)
    names.each do |name|
      FileUtils.mkdir_p(File.dirname(path = "#{folder}/public/#{name}"))
      File.write(path, name)
    end
  end

  def get(path) = static.call(Rack::MockRequest.env_for("/", "HTTP_ACCEPT_ENCODING" => "br, gzip").merge("PATH_INFO" => path.dup)).last.to_enum.to_a.join

  it "passes on a request for no file" do
    write "robots.txt"
    %w[/articles /articles/1 /articles/1.json].each { |path| expect(lowered(skipping: searching) { get(path) }).to eq "the app" }
  end

  it "serves each file that Rails would try, though it is written after the first request" do
    %w[a b.br c.gz d.html e.html.br f.html.gz g/index.html h/index.html.gz].each do |name|
      expect(get("/#{name[0]}")).to eq "the app"
      write name
      expect(kept { get("/#{name[0]}") }).to eq name
    end
  end

  it "tries a name with a known extension as it is, and compressed only if its type may be" do
    write "a.json", "b.json.gz", "c.json.html", "d.css.gz", "e.what.html"
    expect(kept { %w[/a.json /b.json /c.json /d.css /e.what].map { |path| get(path) } }).to eq ["a.json", "the app", "the app", "d.css.gz", "e.what.html"]
  end

  it "follows another default extension" do
    write "page.xhtml"
    allow(ActionController::Base).to receive(:default_static_extension).and_return(".xhtml")
    expect(kept { get("/page") }).to eq "page.xhtml"
  end

  it "matches Rails on generated paths, none of which leaves the folder" do
    write "a.html", "b/index.html", "b/c.css", "b/c.css.gz", ".well-known/d", "../secret"
    random = Random.new(1)
    segments = ["a", "b", "c.css", "d", "x", "y.json", "secret", ".well-known", "..", ".", "", "%2e%2e", "%61", "%00", "%ff", "\\", "a" * 300]
    paths = Array.new(1000) { "/#{segments.sample(random.rand(1..3), random:).join("/")}" }
    expect(expect_same_outcomes(paths, slow: ActionDispatch::FileHandler.instance_method(:clean_path)) { |path| get(path) }).to be > 0.1
    expect(paths.map { |path| get(path) }.uniq).to contain_exactly("the app", "a.html", "b/index.html", "b/c.css.gz", ".well-known/d")
  end
end
