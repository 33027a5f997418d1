# frozen_string_literal: true

require "support/markup_forms"

# The text of a helper file, put through the compiler and run on a view in either lane. Its methods go in `module Subject`.
class HelperFile
  NAME = "app/helpers/subject.rb"

  # `result` describes a value or an error. `events` is what the file's code noted with `note`, in order.
  Outcome = Data.define(:result, :events, :calls) do
    def observed = [result, events]
  end

  # Notes each call that Rails makes into the app's code.
  module Notes
    def events = @events ||= []

    def note(value) = value.tap { events << value.inspect }

    def url_for(target) = note(super)

    def form_authenticity_token(form_options:) = note("token for #{form_options.values_at(:action, :method).inspect}")
  end

  def initialize(ruby)
    app = Rails.application
    source = Roundhouse::Reflection::Source.new(name: NAME, path: NAME, kind: :helper, ruby:)
    facts = Roundhouse::Reflection::Facts.new(app, Roundhouse::Roots.new(app), Roundhouse::Settings.new(app))
    compilation = Roundhouse.stock { Roundhouse::Compilation.new([source], facts) }
    silence_warnings { RubyVM::InstructionSequence.compile(compilation.sites, "sites.rb").eval }
    @unit = compilation.units.first
  end

  def lowered_ruby = @unit.lowered

  # For each tag, link or button: "folded", or the reason why not.
  def verdicts
    sites = @unit.sites.select { |site| %w[tags links buttons].include?(site["pass"]) }
    sites.map { |site| site.dig("reason", "code") || site["tier"] }
  end

  def stock(*names) = Roundhouse.stock { run(@unit.source.ruby, names) }

  def lowered(*names) = run(lowered_ruby || @unit.source.ruby, names)

  private

  def run(ruby, names)
    view = view_with(ruby)
    calls = Set.new
    # One trace for them all, since switching it on walks the heap.
    TracePoint.new(:call) { |point| calls.merge(names_of(point)) }.enable(target_thread: Thread.current) do
      names.map do |name|
        calls = Set.new
        result = attempt { view.public_send(name) }
        Outcome.new(result:, events: view.events.slice!(0..), calls:)
      end
    end
  end

  def view_with(ruby)
    silence_warnings { RubyVM::InstructionSequence.compile(ruby, NAME).eval }
    subject = Object.send(:remove_const, :Subject)
    controller = ArticlesController.new
    controller.set_request!(ActionDispatch::TestRequest.create("rack.session" => ActionController::TestSession.new))
    controller.request.path_parameters = {controller: "articles", action: "index"}
    Class.new(controller.view_context_class) { include subject, Notes }.new(controller.lookup_context, {}, controller)
  end

  def names_of(point)
    owner = point.defined_class
    method = owner.singleton_class? ? "#{owner.attached_object.name if Module === owner.attached_object}.#{point.method_id}" : "#{owner.name}##{point.method_id}"
    point.path.include?("/lib/roundhouse/runtime/") ? [method, "roundhouse:#{File.basename(point.path, ".rb")}"] : [method]
  end

  def attempt
    describe(yield)
  rescue => error
    {error: error.class, message: error.message.gsub(/0x\h+/, "0x"), lines: error.backtrace_locations.select { |frame| frame.path == NAME }.map(&:lineno)}
  end

  def describe(value)
    case value
    when String then {text: String.new(value), class: value.class, encoding: value.encoding, safe: value.html_safe?, frozen: value.frozen?}
    when Array then value.map { |item| describe(item) }
    else value
    end
  end
end
