# frozen_string_literal: true

require "support/lanes"

# Shorthand for the specs of lookup, buffers and partials.
module Rendering
  # Rails' own append. The specialised one is named `concat`.
  STOCK_APPEND = /OutputBuffer#<</

  # A scene whose action is the block. `declare` is the rest of the controller's body.
  def action_scene(files, declare: nil, **, &action)
    body = proc do
      class_eval(&declare) if declare
      silence_warnings { define_method(:show, &action) } if action
    end
    scene(files:, controller: body, **)
  end

  # Views that each write their own name.
  def signed(*names) = names.to_h { |name| [name, name] }

  def with_setting(owner, name, value)
    before = owner.public_send(name)
    owner.public_send(:"#{name}=", value)
    yield
  ensure
    owner.public_send(:"#{name}=", before)
  end

  def with_locales(*locales, &) = with_setting(I18n, :available_locales, locales, &)

  # For an example that loads a gem or patches Rails, neither of which can be undone.
  def in_own_process
    SQLite3::ForkSafety.suppress_warnings! if defined?(SQLite3::ForkSafety) # The child opens a connection of its own.
    reader, writer = IO.pipe
    pid = fork do
      yield
      exit!(0)
    rescue Exception => error # standard:disable Lint/RescueException
      writer.write(error.full_message(highlight: false).lines.first(40).join)
      exit!(1)
    end
    writer.close
    failure = reader.read
    expect(Process.wait2(pid).last).to be_success, failure
  ensure
    reader.close
  end

  # Answers anything as `target` does, and notes in `log` what it was asked.
  class Spy < BasicObject
    def initialize(target, log)
      @target, @log = target, log
    end

    def respond_to_missing?(name, all) = @target.respond_to?(name, all)

    def method_missing(name, *arguments, &)
      @log << ((name == :respond_to?) ? "#{arguments.first}?" : name.to_s)
      @target.public_send(name, *arguments, &)
    end
  end

  # The least that `render` accepts as a model.
  Model = Struct.new(:to_partial_path, :name)
end
