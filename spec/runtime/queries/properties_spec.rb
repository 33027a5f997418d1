# frozen_string_literal: true

require "support/databases"
require_relative "query_lanes"
require_relative "random_query"

RSpec.describe "random queries" do
  include QueryLanes

  def outcome_of(query, cached:)
    observe { Library::Record.public_send(cached ? :cache : :uncached) { query.run(method(:plain)) } }
  end

  def expect_random_queries_to_match(first_seed)
    seeds = (first_seed...first_seed + Integer(ENV.fetch("QUERY_CHAINS", 150))).to_a.product([0, 1, 2])
    run = -> { seeds.map { |calls, values| outcome_of(RandomQuery.new(calls, (calls * 3) + values), cached: calls.even?) } }
    tally = QueryLanes::QUERIES::TALLY.tap(&:reset)

    expected = on_stock(&run)
    lowered(&run).zip(expected, seeds) { |actual, stock, seed| expect([seed, actual]).to eq([seed, stock]) }
    expect(expected.count(&:error)).to be < seeds.size / 2
    expect(tally).to have_attributes(from_relation: be > seeds.size / 8, from_tree: be > seeds.size / 40)
  end

  # Trilogy cannot prepare statements, and when mysql2 0.5.7 does, these queries crash it on stock Rails.
  {sqlite: [true, false], postgresql: [true, false], mysql: [false]}.each_with_index do |(database, modes), index|
    modes.each do |prepared_statements|
      it "gives Rails' values, SQL, binds, flags, results and errors on #{database} with prepared_statements: #{prepared_statements}" do
        Library.connect({**(Databases.config(database) || skip("#{database} is not installed")), prepared_statements:})
        expect_random_queries_to_match((index * 200_000) + (prepared_statements ? 0 : 100_000))
      end
    end
  end
end
