# frozen_string_literal: true

require "bundler"
require "rubygems/package"
require "tmpdir"

specification = Gem::Specification.load("roundhouse.gemspec")
package = "pkg/#{specification.file_name}"
local = Gem::Platform.local
platform = [local.cpu, local.os, (local.version || "gnu" if local.os == "linux")].compact.join("-")

desc "Build #{package}"
task :package do
  mkdir_p "pkg", verbose: false
  Bundler.with_unbundled_env { sh "gem", "build", "roundhouse.gemspec", "--output", package, verbose: false }
end

namespace :package do
  # A data file of a new kind would otherwise be missed until some app needed it.
  task :complete do
    missing = Dir.glob("{exe,lib}/**/*").select { File.file?(_1) }.grep_v(/\.(so|bundle)\z/) - specification.files
    abort "roundhouse.gemspec leaves out: #{missing.join(", ")}" if missing.any?
  end

  desc "Put this platform's extension for this Ruby in pkg/extensions"
  task extension: :compile do
    mkdir_p "pkg/extensions/#{platform}", verbose: false
    cp_r "lib/roundhouse/#{RUBY_VERSION[/\d+\.\d+/]}", "pkg/extensions/#{platform}", verbose: false
  end

  desc "Build a precompiled gem for each platform in pkg/extensions"
  task :precompiled do
    Dir.glob("pkg/extensions/*").each do |extensions|
      rubies = Dir.children(extensions).sort
      Dir.mktmpdir("roundhouse-precompiled") do |stage|
        specification.files.grep_v(/\A(ext\/|Cargo\.)/).each { |file| install(file, File.join(stage, file).tap { mkdir_p File.dirname(_1), verbose: false }, mode: File.stat(file).mode, verbose: false) }
        cp_r "#{extensions}/.", "#{stage}/lib/roundhouse", verbose: false
        precompiled = specification.dup
        precompiled.platform = File.basename(extensions)
        precompiled.extensions = []
        precompiled.dependencies.clear
        precompiled.required_ruby_version = [">= #{rubies.first}", "< #{rubies.last.succ}.dev"]
        precompiled.files = Dir.glob("**/*", base: stage).select { File.file?(File.join(stage, _1)) }
        target = File.expand_path("pkg/#{precompiled.name}-#{precompiled.version}-#{precompiled.platform}.gem")
        Dir.chdir(stage) { Gem::Package.build(precompiled, false, false, target) }
      end
    end
  end

  # Runs the main job on a copy of fixtures/plain, in a bundle that takes roundhouse as the block says.
  run_app = lambda do |&source|
    dependencies = Gem.path
    pins = %w[rails jbuilder sqlite3 json].map { |name| %(gem "#{name}", "#{Gem.loaded_specs.fetch(name).version}") }
    Dir.mktmpdir("roundhouse-package") do |home|
      home = File.realpath(home)
      mkdir app = "#{home}/app", verbose: false
      cp_r (Dir.children("fixtures/plain") - %w[log tmp storage .roundhouse]).map { "fixtures/plain/#{_1}" }, app, verbose: false
      environment = {
        "GEM_HOME" => home, "GEM_PATH" => [home, *dependencies].join(File::PATH_SEPARATOR), "BUNDLE_GEMFILE" => "#{app}/Gemfile",
        "RAILS_ENV" => "production", "SECRET_KEY_BASE_DUMMY" => "1"
      }
      run = ->(*command) { sh(environment, *command, chdir: app, verbose: false) }
      Bundler.with_unbundled_env do
        File.write("#{app}/Gemfile", [*pins, source.call(home, run)].join("\n"))
        run.call "bundle", "install", "--quiet", "--local"
        [%w[ruby bin/rails db:prepare], %w[roundhouse build], %w[roundhouse compare --no-crawl /articles /articles/1]].each { run.call("bundle", "exec", *_1) }
        run.call "bundle", "exec", "ruby", "-r", "roundhouse/extension", "-e", <<~'RUBY', home
          library = $LOADED_FEATURES.grep(%r{/roundhouse\.(so|bundle)\z}).first
          abort "The installed extension was not loaded (found: #{library.inspect})" unless library&.start_with?(ARGV.first)
        RUBY
      end
    end
  end

  run_gem = lambda do |file|
    gem = File.expand_path(file)
    run_app.call do |home, run|
      # Without --install-dir, `gem install` drops GEM_PATH, where extconf.rb finds rb_sys.
      run.call "gem", "install", "--local", "--ignore-dependencies", "--no-document", "--install-dir", home, gem
      %(gem "roundhouse")
    end
  end

  desc "Install the source gem and this platform's precompiled one outside the checkout, and lower an app with each"
  task verify: [:complete, :package, :extension, :precompiled] do
    [package, package.sub(/\.gem\z/, "-#{platform}.gem")].each(&run_gem)
  end

  desc "The same from a git URL, with the last commit"
  task :verify_git do
    repository = Dir.pwd
    run_app.call do |home, run|
      source = %(gem "roundhouse", git: "file://#{repository}")
      # `bundle install --local` does not clone.
      File.write("#{home}/app/Gemfile", source)
      run.call "bundle", "install", "--quiet"
      source
    end
  end
end
