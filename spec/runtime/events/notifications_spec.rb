# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "events" do
  include RequestLanes

  let(:notifications) { ActiveSupport::Notifications }
  let(:handles) { /EventObjectGroup#start/ }

  def listener(kind, name, heard, silent: nil, failing: false)
    note = lambda do |*what|
      heard << [name, *what]
      raise "#{name} failed" if failing
    end
    Object.new.tap do |listener|
      listener.define_singleton_method(:silenced?) { |_| silent } unless silent.nil?
      case kind
      when :evented then %i[start finish].each { |step| listener.define_singleton_method(step) { |event, _, payload| note.call(step, event, payload.dup) } }
      when :event then listener.define_singleton_method(:call) { |event| note.call(event.name, event.payload.dup, event.cpu_time.class) }
      else listener.define_singleton_method(:call) { |event, start, finish, id, payload| note.call(event, start.class, finish >= start, id.size, payload.dup) }
      end
    end
  end

  it "reach any set of subscribers as they do on Rails" do
    random = Random.new(5)
    cases = Array.new(200) do
      subscribers = Array.new(random.rand(4)) do
        [%i[evented event timed monotonic].sample(random:), ["ping.spec", "ping.spec", /\.spec\z/, "other.spec"].sample(random:),
          {silent: [nil, nil, true, false].sample(random:), failing: random.rand(8) == 0}]
      end
      [subscribers, random.rand(4) == 0, random.rand(2) == 0]
    end
    share = expect_same_outcomes(cases, slow: notifications.notifier.method(:_roundhouse_stock_groups_for)) do |subscribers, failing, direct|
      heard, payload = [], {a: 1}
      subscriptions = subscribers.each_with_index.map do |(kind, pattern, options), index|
        notifications.notifier.subscribe(pattern, listener(kind, index, heard, **options), monotonic: kind == :monotonic)
      end
      result = outcome { (direct ? notifications.instrumenter : notifications).instrument("ping.spec", payload) { |given| failing ? raise("failed") : given[:b] = 2 } }
      [result, heard, payload, notifications.notifier.listening?("ping.spec")].inspect
    ensure
      subscriptions.each { |subscription| notifications.unsubscribe(subscription) }
    end
    expect(share).to eq 1
  end

  it "write Rails' own log lines without its handles" do
    page = same_exchange(Rails.application, "/articles", skipping: [handles, /Event#now_cpu/])
    expect(page.log.join).to match(/Started GET.*Processing by.*Rendered layout.*Completed 200 OK in 0ms \(Views: 0ms \| ActiveRecord: 0ms \(\d+ quer/m)
  end

  it "give a subscriber that comes later every event, with the whole payload" do
    same_exchange(Rails.application, "/articles")
    events = lambda do
      seen = []
      notifications.subscribed(->(event) { seen << [event.name, event.payload.keys] }, //) { exchange(Rails.application, env_for("/articles")) }
      seen
    end
    expect(kept(&events)).to include(["sql.active_record", include(:sql, :binds, :connection)], ["process_action.action_controller", include(:status)])
  end

  it "follow the log level, as it changes and for one thread" do
    lines = lambda do |level|
      app = ->(env) { Rails.logger.log_at(level) { Rails.application.routes.call(env) } }
      same_exchange(app, "/articles").log.size
    end
    expect(%i[debug info error].map(&lines)).to match [be > 5, 3, 0]
  end

  it "ask none of Rails' subscribers whether it is silenced" do
    expect(same_exchange(Rails.application, "/articles", skipping: [/(LogSubscriber|Start|StructuredEventSubscriber)#silenced\?/]).status).to eq 200
  end

  it "follow a log subscriber whose levels or `silenced?` change" do
    logger = ActiveSupport::BroadcastLogger.new(ActiveSupport::Logger.new(nil, level: :info))
    subscriber = Class.new(ActiveSupport::LogSubscriber) { define_method(:logger) { logger } }.new
    subscription = notifications.subscribe("ping.spec", subscriber)
    checks = ActiveSupport::LogSubscriber::LEVEL_CHECKS
    heard = -> { %i[debug info warn].map { |level| logger.broadcasts.first.log_at(level) { notifications.notifier.listening?("ping.spec") } } }
    answers = [nil, checks[:debug], checks[:info], ->(given) { given.debug? }].map do |check|
      subscriber.event_levels = {"ping.spec" => check}
      heard.call
    end
    expect(answers).to eq [[true, true, true], [true, false, false], [true, true, false], [false, true, true]]
    subscriber.event_levels = {}
    heard.call
    subscriber.define_singleton_method(:silenced?) { |_| true }
    expect(heard.call).to eq [false, false, false]
  ensure
    notifications.unsubscribe(subscription)
  end

  it "follow each component's own logger, as it is replaced or silenced" do
    lines = kept do
      quiet = ActiveSupport::BroadcastLogger.new(ActiveSupport::Logger.new(nil, level: :error))
      [ActiveRecord::Base, ActionView::Base, ActionController::Base].map do |owner|
        io = StringIO.new
        own = ActiveSupport::Logger.new(io, level: :debug)
        serve = -> { Rails.application.routes.call(env_for("/articles")) }
        [nil, quiet, own, ActiveSupport::BroadcastLogger.new(own), ActiveSupport::BroadcastLogger.new(quiet, own)].map do |logger|
          io.string = +""
          usual, owner.logger = owner.logger, logger
          serve.call
          own.silence { serve.call }
          io.string.lines.size
        ensure
          owner.logger = usual
        end
      end
    end
    expect(lines).to all(match([0, 0, be > 0, be > 0, be > 0]))
  end

  it "skip a log subscriber whose logger goes during the event" do
    logger = ActiveSupport::BroadcastLogger.new(ActiveSupport::Logger.new(nil, level: :info))
    calls = kept do
      ActionController::Base.with(logger:) do
        calls_in { notifications.instrument("start_processing.action_controller", {}) { ActionController::Base.logger = nil } }.grep(/#log_exception/)
      end
    end
    expect(calls).to be_empty
  end

  it "are worked out again only once the subscribers' guards have been" do
    expect(Roundhouse::Runtime::PATHS.map(&:name) & %i[notifications log_levels]).to eq %i[log_levels notifications]
  end

  it "reach a subscriber to `Rails.event` that comes later", if: Rails.respond_to?(:event) do
    same_exchange(Rails.application, "/articles")
    collector = Struct.new(:names) { def emit(event) = names << event[:name] }.new([])
    Rails.event.subscribe(collector)
    exchange(Rails.application, env_for("/articles"))
    expect(collector.names).to include("action_controller.request_started", "action_controller.request_completed")
  ensure
    Rails.event.unsubscribe(collector.class)
  end

  it "write to every logger of a broadcast, and run a line's block once" do
    logs = lambda do |count|
      ios, calls = Array.new(count) { StringIO.new }, 0
      logger = ActiveSupport::BroadcastLogger.new(*ios.map { |io| ActiveSupport::TaggedLogging.new(ActiveSupport::Logger.new(io, level: :info)) })
      logger.push_tags("a")
      [logger.info { "line #{calls += 1}" }, logger.info("text"), logger.debug?, logger.info?, logger.respond_to?(:flush), outcome { logger.absent }.first, ios.map(&:string)]
    end
    slow = ActiveSupport::BroadcastLogger.instance_method(:_roundhouse_stock_info?)
    expect(expect_same_outcomes([1, 2], slow:, &logs)).to eq 0.5
    expect(logs.call(1).last).to eq ["[a] line 1\n[a] text\n"]
  end

  it "stamp each request with its own second and zone" do
    logger, request = Rails::Rack::Logger.new(nil), ActionDispatch::Request.new(env_for("/"))
    times = [Time.at(0, in: "+01:00"), Time.at(0, in: "+02:00"), Time.at(1, in: "+02:00"), Time.at(1, in: "+00:00"), Time.at(1).utc]
    lines = kept { times.map { |time| allow(Time).to receive(:now).and_return(time) and logger.__send__(:started_request_message, request) } }
    expect(lines.uniq.size).to eq 5
  end
end
