# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "a record among a job's arguments" do
  include CallLanes

  def serialized(record) = ActiveJob::Arguments.serialize([{record:}]).first["record"].values

  let(:model) { stub_const("Shop::Ticket", Struct.new(:id) { include GlobalID::Identification }) }

  it "is named without a URI" do
    expect(lowered(skipping: /URI::GID#set_model_components/) { serialized(model.new(7)) }).to match [%r{\Agid://[\w-]+/Shop::Ticket/7\z}]
  end

  it "is logged with its job without a handle for the event" do
    job = stub_const("TicketJob", Class.new(ActiveJob::Base) { self.queue_adapter = :test })
    logged = lambda do
      io = StringIO.new
      ActiveJob::Base.with(logger: ActiveSupport::Logger.new(io, level: :info)) { job.perform_later(model.new(7)) }
      io.string.gsub(/\h{8}-[\h-]+|0x\h+/, "")
    end
    expect(lowered(skipping: /URI::GID#set_model_components|EventObjectGroup#start|LogSubscriber#format/, &logged)).to match(%r{Enqueued TicketJob.*gid://plain/Shop::Ticket/7})
  end

  it "is serialized among keywords as on Rails" do
    kept { Marshal.dump(ActiveJob::Arguments.serialize([Hash.ruby2_keywords_hash({:record => model.new(7), "name" => :a, :_b => {}})])) }
  end

  it "is logged with an address of its own" do
    job = Class.new(ActiveJob::Base).new(model.new(1), model.new(2))
    addresses = lambda do
      GC.disable
      ActiveJob::LogSubscriber.new.send(:args_info, job).scan(/0x\h+/).uniq.size
    ensure
      GC.enable
    end
    expect(lowered(skipping: /LogSubscriber#format/, &addresses)).to eq 2
  end

  it "is named, or refused, as on Rails for any id" do
    ["a-b", "a b/é", [1, 2], nil, ""].each { |id| expect_same_outcome { serialized(model.new(id)) } }
  end

  context "among generated arguments" do
    let(:random) { Random.new(RSpec.configuration.seed) }
    let(:lists) { Array.new(300) { Array.new(random.rand(3)) { generated(2) } } }

    def generated(depth)
      case random.rand(depth.zero? ? 8 : 12)
      when 0..4 then [nil, true, 1, 2**70, 1.5, :a, :"a b", :"1", "", "a b", "\#{", "é\n\"", "\xFF".b].sample(random:)
      when 5, 6 then model.new([1, 2, "a-b"].sample(random:))
      when 7 then [model.new(nil), model.new("a/b"), "<".html_safe, Date.new(2026), {a: 1}.with_indifferent_access, *[1] * 20].sample(random:)
      when 8 then Array.new(random.rand(3)) { generated(depth - 1) }
      else ([:a, :b?, :"c d", :+, :_e] * 5 + [:é, "f", 1, :_aj_globalid]).sample(random.rand(3), random:).to_h { |key| [key, generated(depth - 1)] }
      end
    end

    it "is serialized with them as on Rails" do
      share = expect_same_outcomes(lists, slow: ActiveJob::Arguments.instance_method(:serialize_hash_key)) { |list| Marshal.dump(ActiveJob::Arguments.serialize(list)) }
      expect(share).to be > 0.6
    end

    it "is logged with them as on Rails" do
      job, subscriber = Class.new(ActiveJob::Base), ActiveJob::LogSubscriber.new
      share = expect_same_outcomes(lists, slow: ActiveJob::LogSubscriber.instance_method(:format)) do |list|
        subscriber.send(:args_info, job.new(*list)).gsub(/0x\h{16}/, "0x")
      end
      expect(share).to be > 0.6
    end
  end

  it "is logged as it is if its id raises, and not at all by a job that hides its arguments" do
    model.define_method(:id) { raise "no id" }
    logged = ->(job) { kept { ActiveJob::LogSubscriber.new.send(:args_info, job.new(model.new(1))) } }
    expect(logged.call(Class.new(ActiveJob::Base))).to eq " with arguments: #<struct Shop::Ticket id=1>"
    expect(logged.call(Class.new(ActiveJob::Base) { self.log_arguments = false })).to eq ""
  end

  it "follows an override" do
    model.define_method(:to_global_id) { |*| "mine" }
    expect(kept { serialized(model.new(1)) }).to eq ["mine"]
  end
end
