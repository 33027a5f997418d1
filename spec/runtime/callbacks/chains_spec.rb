# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "callback chains" do
  include RequestLanes

  let(:interpreting) { /CallbackSequence#invoke_before/ }

  def owner(**options)
    Class.new do
      include ActiveSupport::Callbacks

      define_callbacks(:save, **options)
      attr_reader :steps

      def initialize(halting: nil, failing: nil, odd: false)
        @steps, @halting, @failing, @odd = [], halting, failing, odd
      end

      def note(step)
        steps << step
        throw :abort if step == @halting
        raise "failed at #{step}" if step == @failing
        step
      end

      def odd? = note(:odd?) && @odd

      def save(type = nil) = [catch(:abort) { run_callbacks(:save, type) { note(:action) } }, steps]

      def halted_callback_hook(filter, name) = steps << [:halted, filter.class, name]
    end
  end

  def add_random_callback(klass, name, random)
    kind, yields = %i[before after around].sample(random:), [1, 1, 1, 0, 2].sample(random:)
    step = ->(target, &rest) { target.note(name).then { Array.new(rest ? yields : 0) { target.steps << [:gave, rest.call] } } }
    klass.define_method(name) { |&rest| step.call(self, &rest) }
    object = Class.new { %i[before after around].each { |scope| define_method(scope, &step) } }.new
    filter = [name, object, proc { step.call(self) }, ->(target) { step.call(target) }, proc { |target, rest| step.call(target, &rest) }].sample(random:)
    tests = [:odd?, -> { odd? }, ->(target) { !target.odd? }, ActiveSupport::Callbacks::Conditionals::Value.new { |value| value != false }]
    conditions = %i[if unless].to_h { |key| [key, tests.sample([0, 0, 0, 1, 2].sample(random:), random:)] }
    klass.set_callback(:save, kind, filter, prepend: random.rand(5) == 0, **conditions)
  end

  it "run generated chains in Rails' order, halting and failing where Rails does" do
    random = Random.new(11)
    terminator = ->(target, result) { result.call.then { target.steps.size > 3 } }
    cases = Array.new(150) do
      klass = owner(skip_after_callbacks_if_terminated: random.rand(2) == 0, **[{}, {}, {terminator:}].sample(random:))
      names = Array.new(random.rand(1..6)) { |index| :"step#{index}" }.each { |name| add_random_callback(klass, name, random) }
      Array.new(4) do
        settings = {halting: [nil, *names].sample(random:), failing: [*[nil] * 8, :action, *names].sample(random:), odd: random.rand(2) == 0}
        [klass, settings, [nil, nil, nil, :before, :after].sample(random:)]
      end
    end.flatten(1)
    slow = ActiveSupport::Callbacks.instance_method(:_roundhouse_stock_run_callbacks)
    share = expect_same_outcomes(cases, slow:) do |klass, settings, type|
      target = klass.new(**settings)
      [outcome { target.save(type) }, target.steps]
    end
    expect(share).to eq 1
  end

  it "take in a callback that is added or skipped later" do
    klass = owner
    klass.set_callback(:save) { note(:first) }
    expect(lowered(skipping: interpreting) { klass.new.save.last }).to eq %i[first action]

    child = Class.new(klass) { set_callback(:save, :after, :odd?) }
    klass.set_callback(:save) { note(:second) }
    expect(lowered(skipping: interpreting) { child.new.save.last }).to eq %i[first second action odd?]

    child.skip_callback(:save, :after, :odd?)
    expect(lowered(skipping: interpreting) { child.new.save.last }).to eq %i[first second action]
  end

  it "take any symbol for a method's name" do
    klass = owner
    [:'a") + exit + ("', :"\#{exit}", :é].each do |name|
      klass.define_method(name) { note(name) }
      klass.set_callback(:save, name)
    end
    expect(lowered(skipping: interpreting) { klass.new.save.last.size }).to eq 4
  end

  it "share one method among equal chains" do
    codes = Array.new(2) { owner.tap { |klass| klass.set_callback(:save, :odd?) && klass.new.save }._save_callbacks.compile(nil)._roundhouse_code }
    expect(codes.map(&:class).uniq.size).to eq 1
  end

  [ActionController::Base, ActionController::API].each do |base|
    it "obey `only`, `except`, halting and `rescue_from` in an #{base}" do
      routes = routes_to(base) do
        before_action(except: :open) { head :forbidden if params[:id] == "closed" }
        around_action(only: %i[open shut]) { |_, action| headers["x-around"] = action.call.class.name }
        after_action { headers["x-after"] = action_name }
        rescue_from(KeyError) { head :gone }
        def open = render(json: {open: true})

        def shut = {}.fetch(params[:id])
      end
      exchanges = %w[/open/closed /shut/closed /shut/1].map { |path| same_exchange(routes, path, skipping: [interpreting]) }
      expect(exchanges.map { |exchange| [exchange.status, header(exchange, "x-after")] }).to eq [[200, "open"], [403, nil], [410, nil]]
      expect(exchanges[1].log.join).to include "Filter chain halted"
    end
  end

  it "raise for a missing action where the app asks for that" do
    routes = routes_to { before_action(only: :absent) { head :ok }.then { define_method(:show) { head :ok } } }
    saved, ProbesController.raise_on_missing_callback_actions = ProbesController.raise_on_missing_callback_actions, true
    expect(same_exchange(routes, "/show", skipping: [interpreting]).error.first).to eq AbstractController::ActionNotFound
  ensure
    ProbesController.raise_on_missing_callback_actions = saved
  end

  it "runs none for a class that has put an empty list in a chain's place" do
    klass = Class.new { [include(ActiveSupport::Callbacks), define_callbacks(:setup)] }
    klass._setup_callbacks = []
    expect(kept { klass.new.run_callbacks(:setup) { :ran } }).to eq :ran
  end
end
