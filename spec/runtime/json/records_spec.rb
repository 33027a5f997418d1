# frozen_string_literal: true

require_relative "json_lanes"

RSpec.describe "as_json for records" do
  include JsonLanes

  let(:two_hashes) { /Serialization#serializable_hash/ }
  let(:model) { stub_const("Story", Class.new(ApplicationRecord) { self.table_name = "articles" }) }

  def story(*columns) = model.select(*columns).find(1)

  def fused(&) = lowered(skipping: two_hashes, &)

  it "writes a record, and a relation under render json:" do
    expect(fused { Article.find(1).as_json }).to include("id" => 1, "created_at" => Article.find(1).created_at.iso8601(3))
    expect(action_scene({}) { render json: Article.select(:id, "1.5 AS score").order(:id).limit(2) })
      .to match_stock.with_body('[{"id":1,"score":1.5},{"id":2,"score":1.5}]').skipping(two_hashes)
  end

  it "calls every reader, and then every value's as_json" do
    log = []
    value = Struct.new(:name) { define_method(:as_json) { |*options| (log << [name, *options]).size } }
    %i[id title].each { |name| model.define_method(name) { value.new(name).tap { log << name } } }
    record = story(:id, :title)
    expect(fused { log.clear && [record.as_json(template: "x"), log] }).to eq [{"id" => 3, "title" => 4}, [:id, :title, [:id], [:title]]]
  end

  it "leaves out the inheritance column" do
    model.inheritance_column = "body"
    expect(fused { story(:id, "NULL AS body").as_json }).to eq("id" => 1)
  end

  it "puts the record under its root" do
    model.include_root_in_json = true
    expect(fused { story(:id).as_json }).to eq("story" => {"id" => 1})
    model.include_root_in_json = :tale
    expect(fused { story(:id).as_json }).to eq(tale: {"id" => 1})
    expect(kept { story(:id).as_json(root: nil) }).to eq("id" => 1)
  end

  it "is what an override's super reaches" do
    model.define_method(:as_json) { |options = nil| super(options).merge("extra" => 1) }
    expect(fused { story(:id).as_json }).to eq("id" => 1, "extra" => 1)
  end

  it "asks the record for its names and values" do
    model.define_method(:attribute_names) { [:id, "id", :title] }
    model.define_method(:read_attribute_for_serialization) { |name| name.class.name }
    expect(fused { story(:id).as_json }).to eq("id" => "String", "title" => "Symbol")
  end

  it "leaves options that choose attributes to Rails" do
    options = [{only: :id}, {except: %i[title]}, {methods: :to_param, only: []}, {only: :id, include: {comments: {only: :id}}}]
    expect(options.map { |given| kept { Article.select(:id, :title).find(2).as_json(given) } })
      .to eq [{"id" => 2}, {"id" => 2}, {"to_param" => "2"}, {"id" => 2, "comments" => [{"id" => 3}]}]
  end

  it "shows nothing that serializable_hash hides, wherever that is overridden" do
    hiding = Module.new { def serializable_hash(*) = super.except("title") }
    expect(fused { story(:id, :title).as_json }.keys).to eq %w[id title]
    expect(kept { story(:id, :title).extend(hiding).as_json }).to eq("id" => 1)

    [model, ActiveRecord::Serialization, ActiveModel::Serializers::JSON, ActiveModel::Serialization].each do |owner|
      record = story(:id, :title)
      in_own_process do
        owner.prepend(hiding)
        expect(record.as_json).to eq("id" => 1)
      end
    end
  end
end
