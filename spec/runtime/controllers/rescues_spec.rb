# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "rescues" do
  include RequestLanes

  def handlers(*names)
    Class.new { include ActiveSupport::Rescuable }.tap { |klass| names.each { |name| klass.rescue_from(name) { name } } }
  end

  def handler_of(klass, error) = klass.new.handler_for_rescue(error)&.call(error)

  it "find a handler without searching for its class again" do
    routes = routes_to do
      rescue_from(KeyError) { head :not_found }
      rescue_from("ActiveRecord::RecordNotFound") { head :gone }

      def missing = {}.fetch(:a)

      def broken = 1 / 0
    end
    expect(same_exchange(routes, "/missing").status).to eq 404
    expect(same_exchange(routes, "/broken").error.first).to eq ZeroDivisionError

    searches = 0
    TracePoint.new(:c_call) { |point| searches += 1 if point.method_id == :const_get }.enable { handler_of(ProbesController, IOError.new) }
    expect(searches).to eq 0
  end

  it "follow a constant that is replaced, shadowed or removed" do
    klass = handlers("Oops")
    errors = [KeyError.new, IOError.new, TypeError.new]
    handled = -> { kept { errors.map { |error| handler_of(klass, error) } } }
    expect(handled.call).to eq [nil, nil, nil]
    stub_const("Oops", KeyError)
    expect(handled.call).to eq ["Oops", nil, nil]
    expect(errors.map { |error| stub_const("Oops", IOError) && handler_of(klass, error) }).to eq [nil, "Oops", nil]
    klass.const_set(:Oops, TypeError)
    expect(errors.map { |error| handler_of(klass, error) }).to eq [nil, nil, "Oops"]
    klass.__send__(:remove_const, :Oops)
    hide_const("Oops")
    expect(errors.map { |error| handler_of(klass, error) }).to eq [nil, nil, nil]
  end

  it "resolve odd names as Rails does" do
    ["Secret", "::KeyError", "Rescues", "Table", "Errno::KeyError", "key_error", "KeyError; raise", ""].each do |name|
      klass = handlers(name)
      klass.const_set(:Secret, KeyError)
      klass.private_constant(:Secret)
      expect_same_outcome { handler_of(klass, KeyError.new) }
    end
  end
end
