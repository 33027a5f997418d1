# frozen_string_literal: true

require "digest"
require "fileutils"
require "open3"

module Bench
  REPOSITORY = File.expand_path("../..", __dir__)

  # A Rails app that runs in production. Subclasses give its `root`, the `inputs` that it is made
  # from, and how to `prepare` it.
  class App
    attr_reader :name

    def initialize(name)
      @name = name
    end

    # Returns the command's exit code.
    def run(*command)
      prepare_if_stale
      # An interrupt is the command's to handle; this process must outlive it to clean up.
      trap("INT") {}
      system(environment, *bundle_exec(command), chdir: root)
      $?.exitstatus || 128 + $?.termsig
    end

    # The arguments that `roundhouse compare` and `roundhouse bench` take for this app.
    def requests
      sign_in = recipe("sign_in.rb")
      [*(["--sign-in", sign_in] if File.exist?(sign_in)), *File.read(recipe("pages.txt")).split]
    end

    private

    def recipe(path)
      File.join(REPOSITORY, "bench", name, path)
    end

    def environment
      @environment ||= {
        "RAILS_ENV" => "production",
        # Fixed, so that signed values in the seeded data stay valid. It protects nothing.
        "SECRET_KEY_BASE" => "0" * 64,
        # Unset, so that bin/run picks the app's Gemfile, and so that no other database is written to.
        "BUNDLE_GEMFILE" => nil,
        "DATABASE_URL" => nil
      }
    end

    def prepare_if_stale
      stamp = File.join(root, "storage/prepared")
      digest = Digest::SHA256.hexdigest(inputs.select { File.file?(_1) }.map { File.binread(_1) }.join)
      return if File.exist?(stamp) && File.read(stamp) == digest

      warn "==> Setting up #{name} in #{root}"
      prepare
      FileUtils.mkdir_p(File.dirname(stamp))
      File.write(stamp, digest)
    end

    # One step of the set-up: on stock Rails, and silent unless it fails.
    def rails(*arguments, chdir: root, env: {})
      env = environment.merge("DISABLE_ROUNDHOUSE" => "1", **env)
      output, status = Open3.capture2e(env, *bundle_exec(["rails", *arguments]), chdir:)
      abort "#{output}\nSetting up #{name} failed at: rails #{arguments.join(" ")}" unless status.success?
    end

    def bundle_exec(command)
      [File.join(REPOSITORY, "bin/run"), "bundle", "exec", *command]
    end
  end
end
