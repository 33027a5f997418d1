# frozen_string_literal: true

require_relative "query_lanes"

RSpec.describe "chain calls" do
  include QueryLanes

  before { Library.connect(Library::IN_MEMORY) }

  let(:books) { Library::Book }

  def fresh_model(table = "library_books", &body)
    stub_const("Library::Passing", Class.new(Library::Record) { self.table_name = table })
    Library::Passing.tap { |model| model.inheritance_column = nil }.tap { |model| model.class_eval(&body) if body }.tap(&:attribute_types)
  end

  describe "where" do
    {
      {pages: nil} => /"pages" IS NULL\z/,
      {pages: [100]} => /"pages" = \?\z/,
      {pages: [100, nil]} => /"pages" = \? OR .*"pages" IS NULL\)\z/,
      {pages: Set[100, 200]} => /"pages" IN \(\?, \?\)\z/,
      {pages: 1...3} => />= \? AND .* < \?\z/,
      {pages: 1..1} => /"pages" = \?\z/,
      {pages: nil..nil} => /WHERE \(?1=1/,
      {pages: [0, 2**70]} => /IN \(\?\)\z/,
      {pages: 0..2**70} => />= \?\z/,
      {status: "bogus"} => /"status" IS NULL\z/,
      {heading: "a", in_print: true} => /"title" = \? AND .*"in_print" = \?\z/
    }.each do |conditions, sql|
      it "builds #{conditions} as Rails does" do
        expect(same_outcome(skipping: :conditions) { [relation = books.where(conditions), relation.to_a] }).to send_sql(sql)
      end
    end

    it "sends nothing for an empty list or a number out of range" do
      expect(same_outcome(skipping: :conditions) { [[], 2**70].map { |pages| books.where(pages:).then { [_1.to_a, _1.exists?, _1.pluck(:id), _1.count] } } })
        .to have_attributes(result: [[[], false, [], 0]] * 2, statements: [])
    end

    it "binds what the column's type makes of a value" do
      outcome = same_outcome(skipping: :conditions) do
        [books.where(title: 0), books.where(pages: "abc"), books.where(id: Library::Author.find(2)), Library::Author.where(email: " ANN@example.org")]
          .map { |relation| relation.to_sql[/[^"]*\z/] }
      end
      expect(outcome.result).to eq([" = '0'", " = NULL", " = 2", " = 'ann@example.org'"])
    end

    it "sees a later change to a value only where Rails does" do
      outcome = same_outcome(skipping: :conditions) do
        title, ids = +"a", [1, 2]
        relations = [books.where(title:), books.where(id: ids), books.where("title = ?", title)]
        title.replace("b")
        ids << 3
        relations.map { |relation| relation.order(:id).ids }
      end
      # Rails 8.1 is the first to copy the string.
      expect(outcome.result).to eq([(Rails.gem_version >= Gem::Version.new("8.1")) ? [1, 5] : [2, 6], [1, 2], [2, 6]])
    end

    it "serialises a value when the query runs, not at the call" do
      model = fresh_model { attribute :pages, Class.new(ActiveModel::Type::Value) { def serialize(value) = value * Library::Review.tenant }.new }
      outcome = same_outcome(skipping: %i[conditions relation]) do
        relation = model.where(pages: 100)
        Library::Review.tenant = 2
        relation.pluck(:id)
      ensure
        Library::Review.tenant = 1
      end
      expect(outcome.result).to eq([3])
    end

    it "leaves associations, other tables and repeated columns to Rails" do
      [{author: 1}, {"library_books.id" => 1}, {library_books: {id: 1}}, {:id => 1, "id" => 2}, {title: "a", heading: "b"}].each do |conditions|
        expect(same_outcome(keeping: :conditions) { books.where(conditions).to_a }).to send_sql(/WHERE "library_books"."\w+" = \?\z/)
      end
    end

    it "refuses unpermitted parameters, and a change to a loaded relation" do
      parameters = ActionController::Parameters.new(id: 1)
      expect(same_outcome(keeping: :conditions) { books.where(author: 1).where(parameters) }.error.first).to eq(ActiveModel::ForbiddenAttributesError)
      expect(same_outcome(keeping: :conditions) { books.all.load.where!(id: 1) }.error.first).to eq(ActiveRecord::UnmodifiableRelation)
    end

    it "sees an alias, a type and a handler that a model gains later" do
      model = fresh_model
      lowered do
        sql = -> { model.where(name: "5").to_sql[/"\w+" [^"]*\z/] }
        expect(sql.call).to eq(%("name" = '5'))
        model.alias_attribute :name, :title
        expect(sql.call).to eq(%("title" = '5'))
        model.attribute :title, :integer
        expect(sql.call).to eq(%("title" = 5))
        model.predicate_builder.register_handler(String, ->(attribute, value) { attribute.not_eq(value) })
        expect(sql.call).to eq(%("title" != 5))
      end
    end

    it "leaves a model that picks its own types to Rails" do
      model = fresh_model { def self.type_for_attribute(*) = ActiveModel::Type::String.new }
      expect(same_outcome(keeping: :conditions) { model.where(pages: 1).to_sql }.result).to end_with("= '1'")
    end
  end

  describe "order" do
    it "builds columns, directions and aliases" do
      expect(same_outcome(skipping: :orders) { [relation = books.order(:heading, pages: :desc).order(:title), relation.to_a] })
        .to send_sql(/ORDER BY "library_books"."title" ASC, "library_books"."pages" DESC\z/)
    end

    it "builds the order of first and last" do
      expect(same_outcome(skipping: :orders) { [books.first, books.last] }).to send_sql(/"id" ASC LIMIT/, /"id" DESC LIMIT/)
    end

    it "orders first by a model's implicit column, then its key" do
      model = fresh_model { self.implicit_order_column = "title" }
      expect(same_outcome(skipping: :orders) { model.first }).to send_sql(/"title" ASC, "library_books"."id" ASC LIMIT/)
    end

    it "refuses SQL and unknown directions" do
      expect(same_outcome(keeping: :orders) { books.order("id; drop") }.error.first).to eq(ActiveRecord::UnknownAttributeReference)
      expect(same_outcome(keeping: :orders) { books.order(id: :sideways) }.error.first).to eq(ArgumentError)
    end

    it "names itself when it has no arguments" do
      expect(same_outcome(skipping: :orders) { books.order(:id).order }.error).to eq([ArgumentError, "The method .order() must contain arguments."])
    end

    it "raises at the call where the model has no pool" do
      outcome = same_outcome(skipping: :orders) { ActiveRecord::Base.connected_to(role: :absent) { Article.order(:id) && :built } }
      expect(outcome.error.first).to be <= ActiveRecord::ConnectionNotEstablished
    end
  end

  describe "merge" do
    it "replaces a condition on the same column, and keeps the others" do
      outcome = same_outcome(skipping: :merges) { books.where(pages: 1, title: "b").merge(books.where(pages: 100).order(:id).limit(2).distinct).to_sql }
      expect(outcome.result).to match(/\ASELECT DISTINCT .*"title" = 'b' AND \S+"pages" = 100 ORDER BY \S+ ASC LIMIT 2\z/)
    end

    it "applies the other's unscope and reorder" do
      outcome = same_outcome(skipping: :merges) { books.where(pages: 1).order(:id).merge(books.unscope(where: :pages).reorder(:title)).to_sql }
      expect(outcome.result).to end_with(%(FROM "library_books" ORDER BY "library_books"."title" ASC))
    end

    it "leaves another model's joins, and extensions, to Rails" do
      expect(same_outcome(keeping: :merges) { Library::Author.joins(:books).merge(books.joins(:reviews)).count }.result).to eq(3)
      expect(same_outcome(keeping: :merges) { books.merge(books.extending(Comparable)).is_a?(Comparable) }.result).to be(true)
    end
  end

  describe "scopes" do
    after { Library::Review.tenant = 1 }

    it "runs a default scope for each query" do
      outcome = same_outcome(skipping: %i[default_scopes relation]) do
        [1, 2].map do |tenant|
          Library::Review.tenant = tenant
          Library::Review.order(:id).pluck(:id)
        end
      end
      expect(outcome.result).to eq([[1, 3, 5, 7], [2, 4, 6, 8]])
    end

    it "applies a default scope again after it has raised" do
      outcome = same_outcome(skipping: :default_scopes) do
        Library::Review.tenant = nil
        [observe { Library::Review.count }.error, Library::Review.tenant = 2, Library::Review.count]
      end
      expect(outcome.result).to eq([[RuntimeError, "no tenant"], 2, 4])
    end

    it "calls a default scope that is a method" do
      model = fresh_model { def self.default_scope = where(id: 2) }
      expect(same_outcome(keeping: :default_scopes) { [model.ids, model.find_by(id: 1)] }.result).to eq([[2], nil])
    end

    it "limits a class method, a subclass and a new record to the scope they are called in" do
      outcome = same_outcome(skipping: :scopes) do
        scoped = books.where(author_id: 1).scoping { [Library::Novel.ids, books.new.author_id, books.find_by(id: 2), Library::Review.find(3).book.id] }
        [books.where(author_id: 1).in_print.ids, scoped, books.current_scope, books.titled(nil).count]
      end
      expect(outcome.result).to eq([[1, 4], [[4], 1, nil, 3], nil, 8])
    end

    it "leaves a scope when its block raises, and keeps it from other threads" do
      outcome = same_outcome(skipping: :scopes) do
        observe { books.long.scoping { raise "stop" } }
        [books.current_scope, books.long.scoping { Thread.new { books.current_scope }.value }]
      end
      expect(outcome.result).to eq([nil, nil])
    end

    it "keeps a scope that is entered in one lane and left in the other" do
      lowered do
        expect(books.long.scoping { [on_stock { books.count }, books.count] }).to eq([5, 5])
        expect(books.count).to eq(8)
      end
    end

    it "knows without the dynamic finders that a model has no default scope" do
      expect(same_outcome(skipping: :finders) { Library::Author.find("1abc").id }.result).to eq(1)
    end
  end
end
