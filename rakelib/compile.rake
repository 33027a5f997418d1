# frozen_string_literal: true

require "rbconfig"

# Cargo is called directly, not through extconf.rb, so that this task and `cargo build --release`
# share their work. `rake package:verify` covers the way through extconf.rb.
desc "Build the extension for this Ruby"
task :compile do
  macos = RUBY_PLATFORM.include?("darwin")
  command = %w[cargo build --release --package roundhouse]
  # Ruby's symbols come from the process that loads the library, which Apple's linker must be told.
  command = %w[cargo rustc --release --package roundhouse -- -C link-arg=-Wl,-undefined,dynamic_lookup] if macos
  sh(*command, verbose: false)

  built = File.join(ENV.fetch("CARGO_TARGET_DIR", "target"), "release", "libroundhouse.#{macos ? "dylib" : "so"}")
  installed = "lib/roundhouse/#{RUBY_VERSION[/\d+\.\d+/]}/roundhouse.#{RbConfig::CONFIG["DLEXT"]}"
  next if File.exist?(installed) && FileUtils.identical?(built, installed)

  # Writing over a library in place crashes every process that has it loaded.
  FileUtils.mkdir_p(File.dirname(installed))
  FileUtils.cp(built, "#{installed}.#{Process.pid}")
  File.rename("#{installed}.#{Process.pid}", installed)
end
