# frozen_string_literal: true

require "support/app_copy"

RSpec.describe "booting" do
  let(:app) { AppCopy.built.copy }
  let(:all_linked) { /\Aroundhouse: linked \d+ fast paths\z/ }

  def lowered(folded = AppCopy::FOLDED, body: AppCopy::PAGE) = include(status: 200, body:, folded:, linked: include("links", "urls"))

  def stock = include(status: 200, body: AppCopy::PAGE, folded: [], linked: [])

  it "stays lowered once the app has moved, with new times and a real secret" do
    moved = AppCopy.built.copy("déjà vu")
    FileUtils.touch(Dir.glob("**/*", base: moved.root).map { |name| moved.path(name) }, mtime: Time.at(0))
    expect(moved.boot).to have_attributes(value: lowered, log: [all_linked])
  end

  it "runs stock under DISABLE_ROUNDHOUSE, in silence and without the extension" do
    boot = app.boot("[visit, defined?(Roundhouse::Native)]", env: {"DISABLE_ROUNDHOUSE" => "1"})
    expect(boot).to have_attributes(value: [stock, nil], log: [])
  end

  it "runs stock, and says why, if it is required after the app has booted" do
    app.edit("config/application.rb") { |ruby| ruby.sub(/^Bundler.require.*/, "") }
    boot = app.boot(%(require "roundhouse"; [visit, Roundhouse.status.to_s]))
    expect(boot.value).to match [stock, "running on stock Rails: the app has not booted since roundhouse was required"]
  end

  it "finds the tree in ROUNDHOUSE_DIR, and reads it in the C locale" do
    FileUtils.mv(app.path(".roundhouse"), elsewhere = "#{app.home}/elsewhere")
    expect(app.boot(env: {"ROUNDHOUSE_DIR" => elsewhere, "DISABLE_ROUNDHOUSE" => "0", "LC_ALL" => "C"})).to have_attributes(value: lowered, log: [all_linked])
  end

  it "obeys a switch and an exclusion with no rebuild" do
    app.configure(%(config.roundhouse.links = false\nconfig.roundhouse.exclude = ["app/helpers/badges_helper.rb"]))
    boot = app.boot
    expect(boot.value).to include(body: AppCopy::PAGE, folded: %w[captions_helper.rb shelf_helper.rb], linked: include("tags"))
    expect(boot.log).to match [end_with("Not linked: links (switched off by config.roundhouse.links)")]
  end

  it "links where eager loading is off, as it is in most test suites, and no files are served" do
    app.configure("config.public_file_server.enabled = false")
    app.edit("config/environments/production.rb") { |ruby| ruby.sub("eager_load = true", "eager_load = false") }
    expect(app.boot).to have_attributes(value: lowered, log: [all_linked])
  end

  it "stays out where code reloads, and says so to whoever asks for verification" do
    boot = app.boot("Roundhouse.status.linked", env: {"RAILS_ENV" => "development", "ROUNDHOUSE_VERIFY" => "1"})
    expect(boot).to have_attributes(value: [], log: ["roundhouse: running on stock Rails: code reloading is on"])
  end

  it "builds for itself under one setting, as a test suite wants" do
    app = AppCopy.fresh.edit("config/environments/test.rb") { |ruby| "#{ruby}\nRails.application.config.roundhouse.build_at_boot = true\n" }
    expect(app.boot(env: {"RAILS_ENV" => "test"})).to have_attributes(value: lowered, log: [all_linked])
  end

  it "is not disturbed by the line that a Roda app begins with" do
    boot = app.edit("config/boot.rb") { |ruby| %(#{ruby}require "roundhouse/setup"\n) }.boot
    expect(boot).to have_attributes(value: lowered, log: [all_linked])
  end

  it "emits an event when a later patch unlinks a path" do
    boot = app.boot(<<~RUBY)
      events = []
      ActiveSupport::Notifications.subscribe("unlink.roundhouse") { |event| events << event.payload }
      ActionView::Helpers::UrlHelper.module_eval { def link_to(*) = "patched" }
      events
    RUBY
    expect(boot.value).to eq [{path: "links", cause: boot.log.last[/\((.*link_to is overridden.*)\)/, 1]}]
  end

  describe "runs stock what is affected, and logs one line," do
    it "with no tree" do
      FileUtils.rm_rf(app.path(".roundhouse"))
      expect(app.boot).to have_attributes(value: stock, log: [/there is no lowered tree in .* To build one: bundle exec roundhouse build\z/])
    end

    it "with a template and a helper changed after the build" do
      app.edit("app/views/probes/show.html.erb") { |erb| erb.sub("Home", "Away") }.edit("app/helpers/badges_helper.rb") { |ruby| ruby.sub('"badge"', '"pill"') }
      expect(app.boot).to have_attributes(
        value: lowered(%w[_item.html.erb captions_helper.rb shelf_helper.rb], body: AppCopy::PAGE.sub("Home", "Away").sub("badge", "pill")),
        log: [%r{out of date \(app/helpers/badges_helper.rb and 1 more changed after the build\).* To rebuild: bundle exec roundhouse build\z}]
      )
    end

    it "with a lowered file altered and another missing" do
      app.edit(app.in_tree("lowered/app/views/probes/show.html.erb.rb")) { |ruby| ruby.sub("featured", "altered") }
      File.delete(app.path(app.in_tree("lowered/app/helpers/badges_helper.rb")))
      expect(app.boot).to have_attributes(
        value: lowered(%w[_item.html.erb captions_helper.rb shelf_helper.rb]), log: [%r{damaged \(app/helpers/badges_helper.rb and 1 more\)}]
      )
    end

    it "with the site methods cut short" do
      app.edit(app.in_tree("sites.rb")) { |ruby| ruby[0, 300] }
      expect(app.boot).to have_attributes(value: stock, log: [/running on stock Rails: the lowered tree is damaged \(sites.rb\)/])
    end

    it "with another app's tree" do
      app.edit("config/application.rb") { |ruby| ruby.sub("module Plain", "module Fancy") }
      expect(app.boot).to have_attributes(value: stock, log: [/built for app Plain::Application, and this is Fancy::Application/])
    end

    it "with a verification rate that is no number" do
      expect(app.boot(env: {"ROUNDHOUSE_VERIFY" => "often"})).to have_attributes(value: stock, log: [/running on stock Rails: ROUNDHOUSE_VERIFY is "often"/])
    end
  end
end
