# frozen_string_literal: true

require_relative "lib/roundhouse/version"

Gem::Specification.new do |spec|
  spec.name = "roundhouse"
  spec.version = Roundhouse::VERSION
  spec.authors = ["The roundhouse contributors"]
  spec.summary = "Makes an unchanged Rails app faster by lowering it to plain, direct Ruby"
  spec.licenses = ["MIT", "Apache-2.0"]
  spec.required_ruby_version = ">= 3.3"
  spec.metadata["rubygems_mfa_required"] = "true"

  # A list, not `git ls-files`: Bundler reads this file for a path source too, where there may be no git.
  spec.files = Dir.glob(%w[
    Cargo.{toml,lock} LICENSE-* README.md CHANGELOG.md exe/* lib/**/*.{rb,rake,json,txt,yml,erb,tt}
    ext/*/{Cargo.toml,build.rs,extconf.rb} ext/*/src/**/*.{rs,rb,rbs}
  ], base: __dir__)
  spec.bindir = "exe"
  spec.executables = ["roundhouse"]
  spec.extensions = ["ext/roundhouse/extconf.rb"]

  # Used only while the extension compiles.
  spec.add_dependency "rb_sys", "~> 0.9.87"
end
