# frozen_string_literal: true

require "bundler"
require "tmpdir"

specification = Gem::Specification.load("roundhouse.gemspec")
package = "pkg/#{specification.file_name}"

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

  desc "Install the packaged gem into a temporary folder, and load its extension"
  task verify: [:complete, :package] do
    gem = File.expand_path(package)
    dependencies = Gem.path

    Dir.mktmpdir("roundhouse-package") do |home|
      home = File.realpath(home)
      environment = {"GEM_HOME" => home, "GEM_PATH" => [home, *dependencies].join(File::PATH_SEPARATOR)}
      run = ->(*command) { sh(environment, *command, chdir: home, verbose: false) }

      Bundler.with_unbundled_env do
        # Without --install-dir, `gem install` drops GEM_PATH, where extconf.rb finds rb_sys.
        run.call "gem", "install", "--local", "--ignore-dependencies", "--no-document", "--install-dir", home, gem
        run.call "bin/roundhouse", "--version"
        run.call "ruby", "-r", "roundhouse/extension", "-e", <<~'RUBY'
          library = $LOADED_FEATURES.grep(%r{/roundhouse\.(so|bundle)\z}).first
          abort "The installed extension was not loaded (found: #{library.inspect})" unless library&.start_with?(Dir.pwd)
          puts "Loaded #{library}"
        RUBY
      end
    end
  end
end
