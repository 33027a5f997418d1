# frozen_string_literal: true

require_relative "query_lanes"

RSpec.describe "query plans" do
  include QueryLanes

  before { Library.connect(Library::IN_MEMORY) }

  let(:books) { Library::Book }
  let(:queries) { QueryLanes::QUERIES }

  def fresh_model(&body)
    stub_const("Library::Passing", Class.new(Library::Record) { self.table_name = "library_authors" })
    Library::Passing.tap { |model| model.class_eval(&body) if body }.tap(&:attribute_types)
  end

  # Every string that the plans, and their shapes, hold.
  def remembered_text
    [queries::Plans, queries::Terminals].map { |runtime| runtime::DIALECTS.instance_variable_get(:@dialects).inspect }.join
  end

  it "plans each terminal from the relation's values" do
    outcome = same_outcome(skipping: %i[relation tree]) do
      long = books.where(pages: 300..).order(:id)
      [long.first.id, long.last.id, long.find(5).id, long.find_by(title: "a").id, long.exists?, long.count, long.sum(:pages),
        long.maximum("status"), long.pluck(:heading, :status).first, long.pick(:id), long.offset(4).map(&:id), long.distinct.select(:title).map(&:title)]
    end
    expect(outcome.result.first(11)).to eq([4, 8, 5, 5, true, 5, 2500, 2, [nil, "draft"], 4, [8]])
  end

  it "plans joins, eager loads and counted subqueries from their trees" do
    outcome = same_outcome(keeping: :relation, skipping: :tree) do
      [Library::Author.joins(:reviews).count, books.eager_load(:author).find(1).author.name, books.limit(3).count]
    end
    expect(outcome.result).to eq([3, "Ann", 3])
  end

  it "retries a query as Rails would, whichever of its fragments comes last" do
    safe, unsafe = Arel.sql("1 = 1", retryable: true), Arel.sql("2 = 2")
    [[Arel.sql("? = 1", 1), safe], [Arel.sql("?", safe), unsafe], [unsafe, safe]].each do |fragments|
      outcome = same_outcome(skipping: :conditions) { fragments.inject(books.where(id: 1)) { |query, sql| query.where(Arel::Nodes::Grouping.new(sql)) }.ids }
      expect(outcome.result).to eq([1])
    end
  end

  it "runs a joined model's default scope for each query" do
    outcome = same_outcome(skipping: :tree) do
      [2, 1].map do |tenant|
        Library::Review.tenant = tenant
        books.joins(:reviews).order(:id).ids
      end
    end
    expect(outcome.result).to eq([[2, 4, 6, 8], [1, 3, 5, 7]])
  end

  it "prepares and retries exactly what Rails does" do
    outcome = same_outcome(skipping: :tree) do
      [books.where(id: 1), books.where(id: [1, 2]), books.where("id = 1"), books.where("id = ?", 1)].each(&:load)
      nil
    end
    expect(outcome.statements.map { |statement| statement.values_at(:prepare, :retried) }).to eq([[true, true], [false, true], [false, false], [true, false]])
  end

  it "does not use the plan of a usual value for one that changes the SQL" do
    outcome = same_outcome(keeping: :tree) { ["draft", "bogus"].map { |status| books.where(status:).count } + [1, 2**70].map { |pages| books.where.not(pages:).count } }
    expect(outcome).to send_sql(/= \?\z/, /IS NULL\z/, /!= \?\z/, /1=1\z/)
  end

  it "quotes values past the limit on binds, and where statements are not prepared" do
    many = same_outcome(keeping: :relation, skipping: :tree) { books.where(id: [*1..1200]).count }
    expect(many.statements).to contain_exactly(include(sql: end_with("1199, 1200)"), binds: []))
    quoted = same_outcome(skipping: :relation) { books.with_connection { |c| c.unprepared_statement { books.where(title: "o'c").limit(1).to_a } } }
    expect(quoted).to send_sql(/= 'o''c' LIMIT 1\z/)
  end

  it "shares the query cache with Rails, and keeps a lock out of it" do
    outcome = same_outcome(keeping: :relation) do
      books.cache do
        books.where(id: 1).limit(1).load
        books.where(id: 1).limit(1).tap(&:arel).load
        2.times { books.where(id: 1).limit(1).lock.load }
      end
    end
    expect(outcome.statements.size).to eq(3)
  end

  it "honours a change to a relation's Arel" do
    expect(same_outcome(skipping: :tree) { books.all.tap { |all| all.arel.where(books.arel_table[:id].eq(2)) }.map(&:id) }.result).to eq([2])
  end

  it "puts the conditions in the error for a missing record" do
    expect(same_outcome(skipping: :tree) { books.where(pages: 5).find(1) }.error.last).to include(%([WHERE "library_books"."pages" = ?]))
  end

  it "leaves a loaded relation that can be marshalled, but not changed" do
    outcome = same_outcome(skipping: :conditions) do
      loaded = Library::Author.where(id: 1).load
      copy = Marshal.load(Marshal.dump(loaded))
      [copy.map(&:name), copy.to_sql == loaded.to_sql, observe { loaded.limit!(1) }.error.first]
    end
    expect(outcome.result).to eq([["Ann"], true, ActiveRecord::UnmodifiableRelation])
  end

  it "leaves an unknown node to Rails, and plans the next query" do
    raw = Arel::Nodes::Case.new(books.arel_table[:id]).when(1).then(1).else(0).eq(1)
    expect(same_outcome(keeping: :tree) { books.where(raw).ids }.result).to eq([1])
    expect(same_outcome(skipping: :relation) { books.where(id: 1).pluck(:id) }.result).to eq([1])
  end

  it "follows a model's columns as they change" do
    model = fresh_model
    lowered do
      selected = -> { Array.new(3) { observe { model.where(id: 1).to_a }.statements.last[:sql].scan(/\.\W?(\w+|\*)(?=.* FROM)/).join(" ") }.uniq }
      expect(selected.call).to eq(["*"])
      model.enumerate_columns_in_select_statements = true
      expect(selected.call).to eq(["id name email"])
      model.ignored_columns = %w[email]
      expect(selected.call).to eq(["id name"])
    end
  end

  it "follows an alias that a model gains" do
    model = fresh_model
    lowered do
      3.times { observe { model.select(:label).to_a } }
      model.alias_attribute :label, :name
      expect(observe { model.select(:label).to_a }).to send_sql(/\ASELECT "library_authors"."name" FROM/)
    end
  end

  it "calls a relation's own build_arel and a model's own _query_by_sql" do
    limited = Module.new { private def build_arel(*) = super.take(1) }
    expect(same_outcome(keeping: :relation) { books.extending(limited).to_a.size }.result).to eq(1)
    model = fresh_model { def self._query_by_sql(connection, arel, **) = super(connection, arel.take(2)) }
    expect(same_outcome(keeping: :relation) { model.all.to_a.size }.result).to eq(2)
  end

  it "plans for a relation that is extended as a page is, until the module or the relation overrides a step" do
    paging = stub_const("Paging", Module.new { def per(count) = limit(count) })
    expect(same_outcome(skipping: :relation) { books.extending(paging).per(2).then { |page| [page.to_a.size, page.except(:limit).count > 2] } }.result).to eq [2, true]
    expect(same_outcome(keeping: :relation) { books.extending(paging).tap { |page| def page.build_arel(*) = super.take(1) }.to_a.size }.result).to eq 1
    lowered do
      books.extending(paging).load
      paging.class_eval { private def build_arel(*) = super.take(1) }
      expect(books.extending(paging).to_a.size).to eq 1
    end
  end

  it "plans for an extended connection, unless it quotes names its own way" do
    Library.connect({**Library::IN_MEMORY, timeout: 1})
    Library::Record.with_connection { |connection| connection.define_singleton_method(:label) { "extended" } }
    expect(same_outcome(skipping: :relation) { books.pluck(:id) }).to send_sql(/FROM "library_books"/)
    Library::Record.with_connection { |connection| connection.define_singleton_method(:quote_table_name) { |name| "main.#{name}" } }
    expect(same_outcome(keeping: :tree) { books.pluck(:id) }).to send_sql(/FROM main.library_books/)
  end

  it "keeps no value, whether it is bound, quoted or interpolated" do
    lowered do
      secret = "s3cret"
      relations = [books.where(title: secret), books.where(title: [secret, "b"]), books.where("title = '#{secret}'"), books.where("title = ?", secret),
        books.where(books.arel_table[:title].eq(secret)), books.select("'#{secret}' AS x").order(Arel.sql("'#{secret}'")).limit(73_737)]
      queries::TALLY.reset
      2.times { relations.each { |relation| relation.reload.joins(:author).to_a } }
      expect(queries::TALLY).to have_attributes(from_relation: 6, from_tree: 6)
      expect(remembered_text).to include("library_books")
      expect(remembered_text).not_to match(/s3cret|73737/)
    end
  end

  it "needs one plan for any number of SQL strings and list lengths, and bounds the rest" do
    stub_const("#{queries}::Dialect::LIMIT", 20)
    lowered do
      (2..300).each { |n| books.where("id > #{n}").where(id: [*1..n]).to_a }
      expect(queries::Terminals::DIALECTS.plan_count).to eq(1)
      100.times { |n| books.where("column#{n}": 1).to_sql }
      expect(queries::Plans::DIALECTS.plan_count).to be_between(1, 20)
    end
  end

  it "agrees with Rails under verification, and gives way when it does not" do
    lowered do
      wrong = []
      verifier = Roundhouse::Linker::Verifier.new(1.0) { |path| wrong << path.name }
      QueryLanes::PATHS.each { |path| path.link(verifier) }
      query = -> { [books.where(id: [1, 2], in_print: true).merge(books.order(:id)).pluck(:id), books.joins(:author).where(id: 1).count] }
      expect(Array.new(3) { query.call }).to all(eq([[1, 2], 1]))
      expect(wrong).to be_empty

      allow_any_instance_of(queries::Plan).to receive(:write) { |_, collector| collector << "SELECT 0" }
      allow(Rails.error).to receive(:report)
      expect(query.call).to eq([[1, 2], 1])
      expect(wrong).to include(:terminals, :query_plans)
    end
  end
end
