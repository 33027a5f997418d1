# frozen_string_literal: true

require "support/plain_app"
require "roundhouse/build"
require "roundhouse/reflection/rails_app"

# A few templates and a controller, made for one example and served in either lane.
#
# Each lane has its own resolver, so the stock lane compiles the templates exactly as Rails would without roundhouse.
class Scene
  # What a lane did. `calls` names each Ruby method that ran, as "Owner#name", or "Owner.name" for a singleton's.
  Outcome = Data.define(:status, :headers, :body, :error, :sql, :calls) do
    def observed = to_h.except(:calls)
  end

  # The source may hold `<%= probe(value) %>`, which writes a value's class, encoding and safety as well as its text.
  module Probe
    def probe(value)
      "#{value.class}(#{[value.try(:encoding), ("safe" if value.html_safe?)].compact.join(", ")}) #{value.inspect}".html_safe
    end
  end

  MAIN = "scenes/show"

  # `files` maps a path under the view root to its source. `controller` and `helpers` are class and module bodies.
  def initialize(files, assigns: {}, controller: nil, helpers: nil, path: "/articles", env: {}, controller_path: "scenes")
    @directory = Dir.mktmpdir("views", PlainApp::SCRATCH)
    @assigns, @path, @env = assigns, path, env
    files.each do |name, source|
      FileUtils.mkdir_p(File.dirname(file = File.join(@directory, name)))
      File.binwrite(file, source)
    end
    @controllers = %i[stock lowered].to_h { |lane| [lane, controller_class(controller_path, controller, helpers)] }
    compile
  end

  attr_reader :compilation, :directory

  def controller(lane) = @controllers.fetch(lane)

  def stock
    Roundhouse.boot.linker.suspend(Roundhouse::Runtime::PATHS) { serve(:stock) }
  end

  def lowered = serve(:lowered)

  private

  def controller_class(path, body, helpers)
    resolver = ActionView::FileSystemResolver.new(@directory)
    Class.new(ApplicationController) do
      define_singleton_method(:name) { "ScenesController" }
      define_singleton_method(:controller_path) { path }
      self.view_paths = [resolver]
      layout nil
      helper Probe
      helper(&helpers) if helpers
      before_action { request.env["scene.assigns"].each { |name, value| instance_variable_set(:"@#{name}", value) } }
      def show
      end
      class_eval(&body) if body
    end
  end

  def compile
    app = Rails.application
    roots = Roundhouse::Roots.new(Struct.new(:root).new(@directory))
    sources = Roundhouse::Reflection::Templates.in_resolver(ActionView::FileSystemResolver.new(@directory), roots)
    facts = Roundhouse::Reflection::Facts.new(app, Roundhouse::Roots.new(app), Roundhouse::Settings.new(app))
    # Recording must see Rails' own helpers, as it does in a build.
    @compilation = Roundhouse.stock { Roundhouse::Compilation.new(sources, facts) }

    silence_warnings { RubyVM::InstructionSequence.compile(compilation.sites, "sites.rb").eval }
    Roundhouse::Runtime::Templates.use(compilation.units.select(&:lowered).map do |unit|
      Roundhouse::Tree::Lowered.new(name: unit.name, key: unit.key, ruby: unit.lowered, shadowing: unit.shadowing)
    end)
  end

  def serve(lane)
    env = Rails.application.env_config.merge(Rack::MockRequest.env_for(@path, "HTTP_HOST" => "example.org"), @env)
    env["action_dispatch.routes"] ||= Rails.application.routes
    env["rack.session"] = ActionController::TestSession.new(_csrf_token: "A" * 43)
    env["scene.assigns"] = @assigns.respond_to?(:call) ? @assigns.call : @assigns
    env["action_dispatch.request.path_parameters"] ||= Rails.application.routes.recognize_path(env["PATH_INFO"])

    # Rails keeps digests by template name, so one lane would otherwise read the other's.
    ActionView::LookupContext::DetailsKey.digest_caches.each(&:clear)

    response = error = nil
    sql, calls = watch do
      response = controller(lane).action(:show).call(env)
    rescue StandardError, ScriptError => raised
      error = describe(raised)
    end
    status, headers, body = response
    Outcome.new(status:, headers: headers&.to_h, body: body&.to_enum&.to_a&.join, error:, sql:, calls:)
  end

  def describe(error)
    return unless error

    frames = error.backtrace.to_a.filter_map { |frame| frame.delete_prefix("#{@directory}/")[/\A.*?:\d+/] if frame.start_with?(@directory) }
    templates = error.sub_template_message if error.is_a?(ActionView::Template::Error)
    # A syntax error may quote the template's method, whose name ends in an object id.
    message = error.message.gsub(/0x\h+/, "0x").gsub(/_\d+(?=\(local_assigns)/, "")
    {class: error.class, message:, frames:, templates:, cause: describe(error.cause)}
  end

  def watch(&)
    sql, calls = [], Set.new
    trace = TracePoint.new(:call) do |point|
      owner = point.defined_class
      calls << (owner.singleton_class? ? "#{owner.attached_object.try(:name) if Module === owner.attached_object}." : "#{owner.name}#") + point.method_id.name
      calls << "roundhouse:#{File.basename(point.path, ".rb")}" if point.path.include?("/lib/roundhouse/runtime/")
    end
    record = ->(event) { sql << [event.payload[:sql], event.payload[:binds].map { |bind| bind.try(:value_for_database) || bind }] unless event.payload[:name] == "SCHEMA" }
    ActiveSupport::Notifications.subscribed(record, "sql.active_record") { with_same_random { trace.enable(target_thread: Thread.current, &) } }
    [sql, calls]
  end

  def with_same_random
    random = Random.new(1)
    SecureRandom.define_singleton_method(:random_bytes) { |length = 16| random.bytes(length) }
    yield
  ensure
    SecureRandom.singleton_class.remove_method(:random_bytes)
  end
end
