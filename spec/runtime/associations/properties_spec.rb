# frozen_string_literal: true

require_relative "bookshop_lanes"

RSpec.describe "Generated associations" do
  include BookshopLanes

  let(:random) { Random.new(5) }

  # Each suits books, and most suit authors and chapters. Those that do not must fail alike.
  clauses = [
    -> { where(id: 1..3) }, -> { where(id: [1, 2]) }, -> { where("1 = 1") }, -> { where.not(id: 4) }, -> { where(author_id: 1) },
    -> { where(id: 2).or(where(id: 3)) }, -> { order(:id) }, -> { order(id: :desc) }, -> { order("1") }, -> { reorder(:id) },
    -> { reverse_order }, -> { limit(2) }, -> { offset(1) }, -> { distinct }, -> { readonly }, -> { strict_loading }, -> { none },
    -> { select(arel_table[Arel.star]) }, -> { group(:id) }, -> { unscope(:order) }, -> { unscope(where: :author_id) },
    -> { rewhere(id: 1) }, -> { includes(:notes) }, -> { preload(:notes) }, -> { eager_load(:notes) }, -> { joins(:notes) },
    -> { left_joins(:notes) }, -> { includes(:notes).where(notes: {id: 2}) }, -> { extending(Bookshop::Titles) },
    -> { create_with(title: "New") }, -> { annotate("noted") }, -> { all }
  ]

  define_method(:any_scope) do
    chosen = clauses.sample(random.rand(4), random:)
    tag = random.rand(1000)
    -> { Bookshop.ran(tag) && chosen.inject(self) { |relation, clause| relation.instance_exec(&clause) } } unless chosen.empty?
  end

  def any_preloads(model, depth)
    model.reflect_on_all_associations.sample(random.rand(1..3), random:).map do |reflection|
      (depth.zero? || reflection.polymorphic? || random.rand(2).zero?) ? reflection.name : {reflection.name => any_preloads(reflection.klass, depth - 1)}
    end
  end

  it "have Rails' scopes, targets and preloads, whatever their scopes" do
    owner = stub_const("Bookshop::Writer", Class.new(Bookshop::Record) { self.table_name = "authors" })
    names = Array.new(40) do |index|
      owner.has_many :"books#{index}", any_scope, class_name: %w[Book Novel].sample(random:), foreign_key: :author_id
      owner.has_one :"book#{index}", any_scope, class_name: "Book", foreign_key: :author_id
      owner.has_many :"far#{index}", any_scope, through: :"books#{index}", source: %i[author chapters reviews notes].sample(random:)
      %i[books book far].map { |name| :"#{name}#{index}" }
    end.flatten

    results = in_both_lanes(skipping: []) do
      names.map do |name|
        [
          outcome { describe_scope(owner.find(1).association(name).scope) },
          outcome { describe_loaded(owner.find(1).tap { |record| Array.wrap(record.public_send(name)) }) },
          outcome { describe_loaded(owner.preload(name).to_a) }
        ]
      end
    end
    expect(results.count { |scope, _| scope.first.is_a?(String) }).to be > 100
    in_both_lanes(skipping: :scope) { names.map { |name| outcome { owner.find(1).association(name).scope.values.keys } } }
  end

  it "preload as on Rails, whatever the tree" do
    cases = Array.new(80) { Bookshop::MODELS.sample(random:).then { |model| [model, any_preloads(model, 2)] } }
    results = in_both_lanes(skipping: []) { cases.map { |model, preloads| outcome { describe_loaded(model.preload(preloads).to_a) } } }
    expect(results.count { |result| result.first.is_a?(Array) }).to be > 70
  end

  it "pass verification, which runs no scope body twice" do
    read_all = lambda do
      Bookshop::MODELS.flat_map { |model| model.reflect_on_all_associations.map { |reflection| [model, reflection.name] } }.map do |model, name|
        [outcome { describe_loaded(Array.wrap(model.first.public_send(name))) }, outcome { describe_loaded(model.preload(name).to_a) }]
      end
    end
    wrong = []
    verifier = Roundhouse::Linker::Verifier.new(1.0) { |path| wrong << path.name }
    paths = Roundhouse::Runtime::Associations.then { |all| [all::Scopes, all::Targets, all::Keys, all::Preloader] }.map { |runtime| runtime::PATH }
    paths.each { |path| allow(path).to receive(:link).and_wrap_original { |link| link.call(verifier) } }
    expect(verifier).to receive(:check).at_least(100).times.and_call_original

    in_both_lanes(skipping: [], &read_all)
    expect(wrong).to be_empty
  ensure
    paths.each { |path| allow(path).to receive(:link).and_call_original }
    Roundhouse.stock {} # Links them again, with no verifier.
  end
end
