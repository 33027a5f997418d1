# frozen_string_literal: true

require "support/plain_app"
require "roundhouse/build"
require "roundhouse/reflection/rails_app"

# The body of a controller, put through the compiler and loaded twice: as written, and lowered.
class ControllerFile
  NAME = "app/controllers/subjects_controller.rb"

  attr_reader :unit

  # `models` are the names that the compiler takes for models.
  def initialize(body, models: [])
    app = Rails.application
    ruby = "class SubjectsController < ActionController::Base\n#{body}end\n"
    source = Roundhouse::Reflection::Source.new(name: NAME, path: NAME, kind: :code, ruby:)
    facts = Roundhouse::Reflection::Facts.new(app, Roundhouse::Roots.new(app), Roundhouse::Settings.new(app))
    classes = models.to_h { |name| [name, {role: :model, model: {}, ancestors: [name]}] }
    compilation = Roundhouse::Compilation.new([source], facts, app: {classes:, framework: {record: %w[assign_attributes]}})
    @unit = compilation.units.first
    silence_warnings { RubyVM::InstructionSequence.compile(compilation.sites, Roundhouse.const_source_location(:Sites).first).eval }
    @classes = {stock: load_class(ruby), lowered: load_class(@unit.lowered)}
    Roundhouse::Loader.instance_variable_get(:@keys)[NAME] = @unit.key
  end

  # For each site of a pass: "folded", or the reason why not.
  def verdicts(pass) = unit.sites.select { |site| site["pass"] == pass }.map { |site| site.dig("reason", "code") || site["tier"] }

  # The block may add to the class.
  def controller(lane, sent, &)
    (block_given? ? Class.new(@classes.fetch(lane), &) : @classes.fetch(lane)).new.tap { |controller| controller.params = sent }
  end

  # A value with all that the app could tell it apart by, or an error with the file's own frames.
  def self.outcome
    describe(yield)
  rescue => error
    frames = error.backtrace_locations.select { |frame| frame.path == NAME }.map { |frame| [frame.lineno, frame.base_label] }
    [error.class, error.message.scrub.gsub(/0x\h+/, "0x"), error.cause.class, frames]
  end

  def self.describe(value)
    case value
    when ActionController::Parameters
      [value.class, value.permitted?, describe(value.instance_variable_get(:@parameters)), value.instance_variable_get(:@logging_context)]
    when Hash then [value.class, value.map { |key, item| [describe(key), describe(item)] }]
    when Array then value.map { |item| describe(item) }
    when String then [value, value.encoding]
    else value
    end
  end

  private

  def load_class(ruby)
    silence_warnings { RubyVM::InstructionSequence.compile(ruby, NAME).eval }
    Object.send(:remove_const, :SubjectsController)
  end
end
