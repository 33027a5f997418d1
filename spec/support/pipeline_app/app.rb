# frozen_string_literal: true

# Reads scenes from standard input, and answers with what each lane did. See PipelineApp.

pipeline, root = ARGV
answers = $stdout.dup.binmode
$stdout.reopen($stderr)
ENV["RAILS_ENV"] = "production"

require "bundler/setup"
require "rails"
%w[active_model/railtie active_job/railtie action_controller/railtie action_cable/engine].each { |name| require name }
require((pipeline == "propshaft") ? "propshaft" : "sprockets/railtie")
require "importmap-rails"
require "turbo-rails"
require "roundhouse/runtime"

ASSETS = %w[a.css b.css application.js extra.js logo.png favicon.ico].to_h { |name| [name, name.sub(".", "-1234abcd.")] }
{
  "app/assets/stylesheets/a.css" => "a {}",
  "app/assets/stylesheets/b.css" => "b {}",
  "app/assets/config/manifest.js" => "",
  "config/importmap.rb" => %(pin "application"\npin "extra", preload: "admin"\n),
  "public/assets/.manifest.json" => ASSETS.to_h { |name, path| [name, {digested_path: path, integrity: "sha256-#{name}"}] }.to_json,
  "public/assets/.sprockets-manifest-#{"0" * 32}.json" => {assets: ASSETS, files: ASSETS.to_h { |name, path| [path, {integrity: "sha256-#{name}"}] }}.to_json
}.each do |name, text|
  FileUtils.mkdir_p(File.dirname(file = File.join(root, name)))
  File.write(file, text)
end

module Pipeline
  class Application < Rails::Application
    config.load_defaults "#{Rails::VERSION::MAJOR}.#{Rails::VERSION::MINOR}"
    config.root = ARGV.last
    config.enable_reloading = false
    config.eager_load = true
    config.logger = Logger.new(nil)
    config.secret_key_base = "5ec2e7" * 12
    config.assets.compile = false
    config.yjit = false
  end
end
Rails.application.initialize!

class Note
  include ActiveModel::Model
  include GlobalID::Identification

  attr_accessor :id

  def persisted? = !id.nil?
end

class PagesController < ActionController::Base
  def show
    @run = request.env["scene.run"]
    render inline: request.env["scene.source"]
  end
end

def trace(calls, &)
  TracePoint.new(:call) do |point|
    owner = point.defined_class
    calls << (owner.singleton_class? ? "#{owner.attached_object.try(:name) if Module === owner.attached_object}." : "#{owner.name}#") + point.method_id.name
  end.enable(&)
end

def serve(scene, run)
  outcome = {hints: [], calls: Set.new}
  env = Rails.application.env_config.merge(Rack::MockRequest.env_for(scene[:url], "REMOTE_ADDR" => "192.0.2.1"), scene[:env])
  env.merge!("scene.source" => scene[:source], "scene.run" => run, "rack.early_hints" => ->(links) { outcome[:hints] << links })
  status, headers, body = trace(outcome[:calls]) { PagesController.action(:show).call(env) }
  outcome.merge(status:, headers: {**headers}.to_a.to_h, body: body.to_enum.to_a.join.to_str)
rescue => error
  outcome.merge(error: {class: (error.cause || error).class.name, message: error.message, cause: nil})
end

# A fork for each lane, so that neither sees what the other has patched or cached.
def in_a_fork
  reader, writer = IO.pipe(binmode: true)
  child = fork do
    Marshal.dump(yield, writer)
  rescue StandardError, ScriptError => error
    Marshal.dump(error.full_message, writer)
  ensure
    exit!(0)
  end
  writer.close
  Marshal.load(reader).tap { Process.wait(child) }
end

def play(scene)
  in_a_fork do
    yield
    TOPLEVEL_BINDING.eval(scene[:setup])
    Array.new(2) { |run| serve(scene, run) }
  end
end

# Reads the definitions' digests once, rather than in every fork.
Roundhouse::Runtime::PATHS.each(&:obstacle)
PATHS = Roundhouse::Runtime::PATHS.select { |path| path.name.match?(/asset|stylesheets|importmap|turbo|stream|global_ids|\Atags\z/) }

until $stdin.binmode.eof?
  scene = Marshal.load($stdin)
  stock = play(scene) {}
  lowered = play(scene) { Roundhouse::Linker.new(PATHS, verify_rate: scene[:verify] ? 1.0 : 0.0).link }
  Marshal.dump([stock, lowered].grep(String).first || [stock, lowered], answers)
  answers.flush
end
