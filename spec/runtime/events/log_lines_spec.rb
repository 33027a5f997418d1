# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "log lines" do
  include RequestLanes

  let(:io) { StringIO.new }
  let(:inner) { ActiveSupport::TaggedLogging.new(ActiveSupport::Logger.new(io, level: :info)) }
  let(:logger) { ActiveSupport::BroadcastLogger.new(inner) }

  def written
    io.string = +""
    [yield, io.string]
  end

  it "are written with their tags, without Logger's steps" do
    lines = lowered(skipping: /Logger#add|Logger#level|Formatter#call/) do
      written { [logger.info("plain"), logger.tagged("a", "é") { logger.info { "tagged" } }, logger.info?, logger.debug?] }
    end
    expect(lines).to eq [[true, true, true, false], "plain\n[a] [é] tagged\n"]
  end

  it "obey each way of changing the level" do
    say = proc { [logger.info { "said" }, logger.info?, logger.debug?] }
    expect(kept { written { inner.with(level: :error, &say) }.last }).to eq ""
    changes = [-> { logger.silence(&say) }, -> { inner.log_at(:debug, &say) }, -> { inner.with_level(:warn, &say) }]
    expect(kept { changes.map { |change| written(&change).last } }).to eq ["", "said\n", ""]
  end

  it "leave anything but text to Logger" do
    inner.progname = "app"
    expect(kept { written { [logger.info { nil }, logger.info(nil), logger.info(:a), logger.info("name") { [1] }, logger.info { "a".html_safe }] }.last })
      .to eq "nil\napp\n:a\n[1]\na\n"
  end

  it "are written though their block raises the level" do
    inner.formatter = ActiveSupport::Logger::SimpleFormatter.new
    expect(kept { written { inner.with(level: :info) { logger.info { (inner.level = :warn) && "going quiet" } } }.last }).to eq "going quiet\n"
  end

  it "go through a formatter or a logger that is the app's own, whenever it is set" do
    logger.info("warm")
    inner.formatter.define_singleton_method(:call) { |severity, *, text| "#{severity} #{text}\n" }
    expect(kept { written { logger.info("a") }.last }).to eq "INFO a\n"
    inner.extend(Module.new { def add(*) = self << "mine" })
    expect(kept { written { logger.info("a") }.last }).to eq "mine"
  end

  it "keep few of the loggers that an app makes for one use" do
    made = ObjectSpace::WeakMap.new
    300.times do
      passing = ActiveSupport::TaggedLogging.new(ActiveSupport::Logger.new(StringIO.new))
      made[passing] = ActiveSupport::BroadcastLogger.new(passing).info("once")
    end
    GC.start
    expect(made.keys.size).to be < 100
  end

  it "give a request's timings to a tenth of a millisecond" do
    random = Random.new(2)
    payloads = Array.new(300) do
      time = -> { [random.rand * 10**random.rand(5), 0.0, -0.0, random.rand(400) / 20.0, -random.rand, 3, nil, Float::INFINITY].sample(random:) }
      {view_runtime: time.call, db_runtime: time.call, queries_count: [0, 1, 2, nil].sample(random:), cached_queries_count: random.rand(3)}
    end
    slow = ActionController::Base.method(:_roundhouse_stock_log_process_action)
    expect(expect_same_outcomes(payloads, slow:) { |payload| ActionController::Base.log_process_action(payload).map { |text| text.dup.encode("UTF-8") } }).to be > 0.15
  end

  it "give the views' time for a controller that has its own `format`" do
    controller = Class.new(ActionController::Base) { def self.format(*) = "mine" }
    expect(kept { controller.log_process_action(view_runtime: 1) }).to eq ["Views: 1.0ms"]
  end

  it "give the time spent collecting garbage as Rails rounds it" do
    random = Random.new(3)
    times = Array.new(100) { [random.rand * 10**random.rand(4), 0.0, random.rand(400) / 20.0, 0].sample(random:) }
    subscriber = ActionController::LogSubscriber.new
    share = ActionController::Base.with(logger:) do
      expect_same_outcomes(times, slow: subscriber.method(:_roundhouse_stock_process_action)) do |time|
        written { subscriber.process_action(Roundhouse::Runtime::Events::Listeners::Event.new("", {status: 200 + time.to_i % 5}, time, time)) }
      end
    end
    expect(share).to be > 0.5
  end

  it "show a request's parameters as Ruby inspects them" do
    random = Random.new(4)
    text = -> { Array.new(random.rand(4)) { ["a", " ", "#", "{", "$", "@", '"', "\\", "\n", "\r", "\t", (["\e", "\0", "\x7f", "é"].sample(random:) if random.rand(4) == 0)].sample(random:) }.join }
    value = ->(depth) { [text, text, text, -> { Array.new(random.rand(3)) { value.call(depth + 1) } }, -> { {"action" => value.call(depth + 1)} }, -> { [nil, 1, {}].sample(random:) }].first((depth > 2) ? 1 : 6).sample(random:).call }
    payloads = Array.new(300) do
      params = Array.new(random.rand(4)) { [[text.call, "action", "format"].sample(random:), value.call(0)] }.to_h.with_indifferent_access
      {controller: "A", action: "b", format: [:html, :html, :json, "*/*", nil].sample(random:), params:}
    end
    subscriber = ActionController::LogSubscriber.new
    share = ActionController::Base.with(logger:) do
      expect_same_outcomes(payloads, slow: subscriber.method(:_roundhouse_stock_start_processing)) do |payload|
        written { subscriber.start_processing(Roundhouse::Runtime::Events::Listeners::Event.new("", payload, 0.0, 0.0)) }
      end
    end
    expect(share).to be > 0.3
  end

  it "go to a subscriber's own logger, though that is private" do
    own = logger
    subscriber = Class.new(ActionController::LogSubscriber) { private define_method(:logger) { own } }.new
    event = Roundhouse::Runtime::Events::Listeners::Event.new("", {status: 200}, 1.0, 0.0)
    expect(kept { written { subscriber.process_action(event) }.last }).to start_with "Completed 200 OK"
  end

  it "end as a level, or a patch to the subscriber, that arrives in mid-request has it" do
    subscriber = Class.new(ActionController::LogSubscriber)
    groups = {ActiveSupport::Notifications::Fanout::EventObjectGroup => [subscriber.new]}
    listeners = Roundhouse::Runtime::Events::Listeners.new("process_action.action_controller", groups, any: true)
    during = ->(&change) { written { listeners.announce("process_action.action_controller", nil, {status: 200}, &change) }.last }
    ActionController::Base.with(logger:) do
      expect([listeners.direct?, during.call {}]).to match [true, start_with("Completed 200 OK")]
      expect(inner.with(level: :info) { during.call { inner.level = :warn } }).to eq ""
      expect(during.call { subscriber.define_method(:process_action) { |_| info "patched" } }).to eq "patched\n"
    end
  end

  it "give the times that a gem adds to `Completed`" do
    payload = {status: 200, view_runtime: 1.26, db_runtime: 0.2, queries_count: 2, cached_queries_count: 0}
    complete = -> { written { ActionController::LogSubscriber.new.process_action(Roundhouse::Runtime::Events::Listeners::Event.new("", payload, 1.0, 0.0)) }.last }
    ActionController::Base.with(logger:) do
      expect(lowered(skipping: /#log_process_action/, &complete)).to include "(Views: 1.3ms | ActiveRecord: 0.2ms (2 queries, 0 cached) | GC: 0.0ms)"
      ActionController::Base.define_singleton_method(:log_process_action) { |given| super(given) << "Search: 1ms" }
      expect(kept(&complete)).to include "cached) | Search: 1ms | GC"
    ensure
      ActionController::Base.singleton_class.remove_method(:log_process_action)
    end
  end

  it "carry a request's tags until it ends, and flush a logger that buffers" do
    app = Rails::Rack::Logger.new(->(_) { [200, {}, [Rails.logger.broadcasts.first.formatter.current_tags.join(" ")]] }, [:request_method, "", ->(_) { %w[a b] }])
    serve = lambda do
      inner.push_tags("outer")
      body = app.call(env_for("/")).last
      [body.to_enum.to_a, body.close.then { inner.formatter.current_tags.dup }]
    end
    Rails.with(logger:) do
      ActiveSupport::LogSubscriber.with(logger:) do
        expect(lowered(skipping: /#pop_tags|BroadcastLogger#method_missing/, &serve)).to eq [["outer GET a b"], []]
        inner.extend(Module.new { def flush = self << "flushed" })
        expect(written(&serve)).to match [[["outer GET a b"], ["outer"]], end_with("flushed")]
      end
    end
  end

  it "are tagged with what Rails makes of one tag" do
    listing = Class.new(String) { def to_ary = %w[x y] }
    slow = ActiveSupport::TaggedLogging::TagStack.instance_method(:_roundhouse_stock_push_tags)
    share = expect_same_outcomes(["a", "é", " ", "", nil, :b, ["c"], listing.new("z")], slow:) { |tag| written { logger.tagged(tag) { logger.info("said") } } }
    expect(share).to eq 0.25
  end

  it "carry no tags on a logger that disowns them" do
    app = Rails::Rack::Logger.new(->(_) { [200, {}, inner.formatter.current_tags.dup] }, [:request_method])
    inner.define_singleton_method(:respond_to?) { |name, all = false| name != :push_tags && super(name, all) }
    expect(Rails.with(logger:) { kept { app.call(env_for("/")).last.tap(&:close).to_enum.to_a } }).to eq []
  end

  it "name a request's layout as Rails does" do
    expect(same_exchange(Rails.application, "/articles", skipping: [/#from_rails_root/, /Logger#add/]).log).to include(%r{Rendered layout layouts/application.html.erb \(Duration: 0ms})
  end
end
