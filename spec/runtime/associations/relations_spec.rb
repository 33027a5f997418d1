# frozen_string_literal: true

require_relative "bookshop_lanes"

RSpec.describe "Making relations" do
  include BookshopLanes

  def model_of_books(&body)
    stub_const("Bookshop::Volume", Class.new(Bookshop::Record)).tap do |model|
      model.table_name = "books"
      model.inheritance_column = nil
      model.class_eval(&body) if body
    end
  end

  it "makes and copies a relation that Marshal writes as it does Rails'" do
    in_both_lanes(skipping: %i[relation copy spawn]) do
      [Bookshop::Author.all, Bookshop::Author.all.load.clone, Bookshop::Author.where(name: "Ann").order(:code)].map do |relation|
        [relation.instance_variables, relation.loaded?, describe_scope(relation), Marshal.load(Marshal.dump(relation)).to_sql]
      end
    end
  end

  it "leaves the relation that it copies as it was" do
    all = Bookshop::Author.all
    expect([all.where(id: 1).order(:id).values.keys, all.values]).to eq [%i[where order], {}]
  end

  it "takes no key that its caller can change" do
    in_both_lanes(skipping: []) do
      key = +"name"
      Bookshop::Author.where({}.compare_by_identity.tap { |conditions| conditions[key] = "Ann" }).tap { key.replace("code") }.to_sql
    end
  end

  it "calls a patch to how the current scope is stored" do
    stored, patch = [], Module.new
    ActiveRecord::Scoping::ScopeRegistry.prepend(patch)
    with_method(patch, :set_value_for, ->(scopes, model, scope) { stored << (scopes[model.name] = scope) }) do
      Bookshop::Author.where(id: 1).then { |scope| expect(scope.scoping { stored.last }).to be scope }
    end
  end

  it "calls an override of how a model's relations start or are reset" do
    volumes, calls = model_of_books, []
    volumes.where(id: 1).order(:id)
    volumes.relation_delegate_class(ActiveRecord::Relation).class_eval do
      define_method(:initialize) { |*args, **options| (calls << :initialize) && super(*args, **options) }
      define_method(:reset) { (calls << :reset) && super() }
    end
    volumes.where(id: 1).order(:id)
    expect(calls).to eq %i[initialize reset reset]
  end

  describe "a model's traits" do
    it "stand in for its settings" do
      calls = Array.new(2) { observe { Bookshop::Author.where(name: "Ann") } }.last.calls
      expect(calls.include?(BookshopLanes::SLOW_WAY.fetch(:settings))).to eq ActiveRecord::VERSION::MAJOR < 8
    end

    it "follow each assignment, also to a superclass" do
      volumes = model_of_books
      editions = Class.new(volumes)
      read = -> { editions.order(:id).first.then { |edition| [edition.id, edition.strict_loading?] } }
      expect { volumes.strict_loading_by_default = true }.to change(&read).to([1, true])
      expect { volumes.class_eval { default_scope { where(year: 2040) } } }.to change(&read).to([2, true])
      expect { editions.alias_attribute :name, :title }.to change { editions.where(name: "Zed").to_sql }.to(include('"title"'))
      expect { volumes.belongs_to :author }.to change { editions.where(author: 1).to_sql }.to(include('"author_id"'))
      expect { volumes.inheritance_column = :type }.to change { outcome { volumes.all.to_a.size } }.to(include(ActiveRecord::SubclassNotFound))
    end

    it "follow an assignment by a writer that was taken before link" do
      aliased, wrapped = Array.new(2) { Class.new(model_of_books) }
      Roundhouse.stock do
        aliased.superclass.singleton_class.alias_method :restrict, :default_scopes=
        writer = wrapped.method(:default_scopes=)
        wrapped.define_singleton_method(:default_scopes=) { |scopes| writer.call(scopes) }
      end
      years = ->(model) { Array.new(2) { model.distinct.pluck(:year) }.last }
      expect { aliased.restrict([ActiveRecord::Scoping::DefaultScope.new(-> { where(year: 2040) })]) }.to change { years.call(aliased) }.to([2040])
      expect { wrapped.class_eval { default_scope { where(year: 2040) } } }.to change { years.call(wrapped) }.to([2040])
    end

    it "are not learnt again from an old verdict while a patch is noticed" do
      volumes = model_of_books.tap(&:first)
      traits = Roundhouse::Runtime::Records::Traits
      # As another thread might, the moment that they are dropped.
      allow(traits).to receive(:forget).and_wrap_original { |forget| forget.call.tap { traits.of(volumes) } }
      answers = [true, false]
      volumes.extend(Module.new { define_method(:strict_loading_by_default) { answers.rotate!.last } })
      expect(volumes.order(:id).first(2).map(&:strict_loading?)).to contain_exactly(true, false)
    end

    it "follow a change of columns" do
      volumes = model_of_books
      expect { volumes.ignored_columns = %w[year] }.to change { volumes.order(:year).first.has_attribute?(:year) }.to(false)
      expect { volumes.attribute :title, :integer }.to change { volumes.where(title: "1").to_sql }.to(end_with("= 1"))
      expect { volumes.reset_column_information }.to(change { volumes.all.table.object_id })
    end

    it "follow a change of table or key" do
      volumes = model_of_books
      expect { volumes.table_name = "chapters" }.to change { volumes.where(id: 1).order(:id).map(&:title) }.from(["Ann"]).to(["One"])
      expect { volumes.primary_key = "title" }.to change { volumes.where(id: 1).first.id }.to("One")
    end

    it "give way to a reader that is overridden later" do
      volumes = model_of_books.tap(&:first)
      answers = [true, false]
      volumes.define_singleton_method(:strict_loading_by_default) { answers.shift }
      expect(volumes.order(:id).first(2).map(&:strict_loading?)).to eq [true, false]
    end
  end
end
