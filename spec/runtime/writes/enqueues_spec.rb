# frozen_string_literal: true

require "support/call_lanes"
require "support/plain_app"

RSpec.describe "enqueuing a job" do
  include CallLanes

  let(:io) { StringIO.new }
  let(:writer) { ActiveSupport::TaggedLogging.new(ActiveSupport::Logger.new(io, level: :info)) }
  let(:logger) { ActiveSupport::BroadcastLogger.new(writer).tap { |broadcast| broadcast.formatter = writer.formatter } }
  let(:job) { stub_const("ReportJob", Class.new(ActiveJob::Base) { self.queue_adapter = :test }.tap { |klass| klass.define_method(:perform) { |*| logger.info("working") } }) }
  let(:skipping) { Roundhouse::RailsVersion.raw_enqueue_runs_callbacks? ? /Instrumentation#instrument|Formatter#tagged/ : /Formatter#tagged/ }

  def observed(through = logger, &)
    events = []
    io.reopen(+"")
    note = ->(event) { events << [event.name, event.name.frozen?, event.payload.keys, event.payload[:aborted]] }
    result = ActiveSupport::Notifications.subscribed(note, /enqueue.*active_job/) { ActiveJob::Base.with(logger: through) { outcome(&) } }
    [result, events, io.string.gsub(/\h{8}-[\h-]+|[\d.]+ms|\d{4}-\d\d-\d\d[ T][\d:.]+/, ""), writer.formatter.current_tags]
  end

  it "tags its line and sends its event as Rails does, now or for later" do
    expect(lowered(skipping:) { observed { job.perform_later(1).successfully_enqueued? } }.third).to start_with "[ActiveJob] Enqueued ReportJob"
    lowered(skipping:) { observed { job.set(wait: 1).perform_later.class } }
    lowered(skipping:) { observed(writer) { job.perform_later.class } }
    lowered(skipping:) { observed { writer.push_tags("ActiveJob") && job.perform_later.class.tap { writer.pop_tags } } }
  end

  it "makes the job that Rails does, from the same random bytes" do
    allow(SecureRandom).to receive(:gen_random) { |size| Random.new(1).bytes(size) }
    made = -> { job.new(1, a: 2).then { |one| [one.queue_name, one.job_id, one.instance_variables, one.serialize.except("enqueued_at")] } }
    expect(lowered(skipping: /Formatter#uuid/, &made).last["arguments"].last).to include("_aj_ruby2_keywords")
    job.queue_name_prefix = "mine"
    expect(kept(&made).first).to eq "mine_default"
  end

  it "tags a job that is performed" do
    expect(lowered(skipping: /Formatter#tagged/) { observed { job.perform_now } }.third).to include "[ActiveJob] [ReportJob] [] working"
  end

  it "drops its tag when the adapter refuses or an argument is wrong" do
    expect(lowered(skipping:) { observed { job.perform_later(Object) && job.perform_later(1r..Object.new) } }.last).to be_empty
    job.queue_adapter.define_singleton_method(:enqueue) { |_| raise ActiveJob::EnqueueError, "full" }
    expect(lowered(skipping:) { observed { job.perform_later } }.third).to include "Failed enqueuing ReportJob"
  end

  it "runs a job's own callbacks" do
    job.before_enqueue { throw :abort }
    expect(kept { observed { job.perform_later } }.third).to include "halted"
  end

  it "follows a job's own instrument, a logger's own tagged, and a second logger" do
    job.define_method(:instrument) { |_, *rest, &block| super(:enqueue_mine, *rest, &block) }
    expect(kept { observed { job.perform_later.class } }.second.first).to start_with "enqueue_mine.active_job"
    writer.define_singleton_method(:tagged) { |*tags, &block| super("mine", *tags, &block) }
    expect(kept { observed { job.perform_now } }.third).to include "[mine] [ActiveJob]"
    logger.broadcast_to(ActiveSupport::Logger.new(io))
    kept { observed { job.perform_now } }
  end
end
