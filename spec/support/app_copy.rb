# frozen_string_literal: true

require "fileutils"
require "json"
require "open3"
require "tmpdir"

# A copy of fixtures/plain with a probe page and an engine beside it, built and booted in production in other processes.
# It has no database and no master key.
class AppCopy
  REPOSITORY = File.expand_path("../..", __dir__)
  EXECUTABLE = File.join(REPOSITORY, "exe/roundhouse")
  SCRATCH = File.realpath(Dir.mktmpdir("roundhouse-copies"))
  SETTINGS = %w[RAILS_ENV DATABASE_URL DISABLE_ROUNDHOUSE ROUNDHOUSE_DIR ROUNDHOUSE_VERIFY SECRET_KEY_BASE SECRET_KEY_BASE_DUMMY RAILS_MASTER_KEY]
  CLEAN_ENV = SETTINGS.to_h { |name| [name, nil] }.merge("LC_ALL" => "C.UTF-8").freeze
  SECRET = "5ec2e7" * 12

  PAGE = <<~HTML
    <a data-turbo-frame="top" href="/">Home</a>
    <span class="badge">new &amp; hot</span><figcaption title="café">&lt;cap&gt;</figcaption>
    /articles/7 featured_article
    <a href="/shelf">Atlas</a><b>Atlas</b>

  HTML
  # Each file that folds a call for the page.
  FOLDED = %w[_item.html.erb badges_helper.rb captions_helper.rb shelf_helper.rb show.html.erb].freeze

  Run = Data.define(:out, :err, :code)
  # `value` is the script's, and `log` holds roundhouse's lines.
  Boot = Data.define(:value, :log)

  owner = Process.pid
  at_exit { FileUtils.rm_rf(SCRATCH) if Process.pid == owner }

  class << self
    def fresh(files = {})
      home = Dir.mktmpdir("app", SCRATCH)
      fixture = File.join(REPOSITORY, "fixtures/plain")
      FileUtils.mkdir("#{home}/app")
      FileUtils.cp_r((Dir.children(fixture) - %w[log tmp storage .roundhouse]).map { |name| File.join(fixture, name) }, "#{home}/app")
      FileUtils.cp_r(File.join(__dir__, "app_copy/overlay/."), home)
      new(home).edit("config/application.rb") { |ruby| ruby.sub(/^module Plain/) { |line| %(require_relative "../../shelf/lib/shelf"\n\n#{line}) } }.write(files)
    end

    # Built once for all the specs, which change only copies of it.
    def built
      @built ||= fresh.tap { |app| @first_build = app.build }
    end

    def first_build = built && @first_build
  end

  def initialize(home)
    @home = home
  end

  attr_reader :home

  def root = "#{home}/app"

  def path(name) = File.expand_path(name, root)

  def copy(name = "copy")
    AppCopy.new(File.join(Dir.mktmpdir("app", SCRATCH), name)).tap { |other| FileUtils.cp_r(home, other.home) }
  end

  def write(files)
    files.each do |name, text|
      FileUtils.mkdir_p(File.dirname(path(name)))
      File.binwrite(path(name), text)
    end
    self
  end

  def edit(name) = write(name => yield(File.read(path(name), encoding: "UTF-8")))

  def configure(ruby) = write("config/initializers/settings.rb" => "Rails.application.configure do\n#{ruby}\nend\n")

  # Every file of the tree, by name.
  def tree(directory = ".roundhouse")
    names = Dir.glob("**/*", base: path(directory)).select { |name| File.file?(path("#{directory}/#{name}")) }
    names.to_h { |name| [name, File.binread(path("#{directory}/#{name}"))] }
  end

  def in_tree(name) = ".roundhouse/production/#{File.read(path(".roundhouse/production/current")).strip}/#{name}"

  def ruby(*argv, env: {})
    out, err, status = Open3.capture3(CLEAN_ENV.merge(env), RbConfig.ruby, *argv, chdir: root)
    Run.new(out.force_encoding("UTF-8"), err.force_encoding("UTF-8"), status.exitstatus)
  end

  def roundhouse(*argv, env: {}) = ruby(EXECUTABLE, *argv, env:)

  def build(env: {}) = roundhouse("build", env:).tap { |run| raise "the build failed:\n#{run.err}" unless run.code == 0 }

  # Boots the app and evaluates the script, which may call the methods of Inside. `before` runs ahead of the initializers.
  def boot(script = "visit", before: nil, env: {})
    FileUtils.rm_rf(path("log"))
    program = %(require "./config/application"; #{before}; require "./config/environment"; Inside.report(Inside.module_eval(ARGV.last)))
    run = ruby("-r", File.join(__dir__, "app_copy/inside"), "-e", program, script, env: {"RAILS_ENV" => "production", "SECRET_KEY_BASE" => SECRET, **env})
    raise "the app failed:\n#{run.err.lines.first(8).join}" unless run.code == 0

    log = Dir.glob("log/*", base: root).flat_map { |name| File.read(path(name), encoding: "UTF-8").scan(/roundhouse: .*/) }
    Boot.new(JSON.parse(File.read("#{home}/report.json", encoding: "UTF-8"), symbolize_names: true), log)
  end
end
