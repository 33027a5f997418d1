# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "Rails' cached statements", if: Roundhouse::RailsVersion.cached_statements_know_retry? do
  include CallLanes

  let!(:id) { Comment.first.article_id }
  let(:model) { stub_const("Finding", Class.new(ActiveRecord::Base) { self.table_name = "articles" }) }

  def with_statements(&)
    seen = []
    record = ->(event) { seen << event.payload.values_at(:sql, :name, :type_casted_binds, :allow_retry) unless event.payload[:name] == "SCHEMA" }
    [ActiveSupport::Notifications.subscribed(record, "sql.active_record", &), seen]
  end

  it "run on the connection in hand, prepared or not" do
    finds = -> { [Article.find(id).title, Article.find(id.to_s).comments.map(&:id), Article.find_by(title: "None"), Article.find_by(id: 2**70)] }
    lowered(skipping: /#(find_by_sql|_query_by_sql)\z/) { with_statements(&finds) }
    lowered(skipping: /#find_by_sql\z/) { with_statements { Article.with_connection { |connection| connection.unprepared_statement(&finds) } } }
  end

  it "leave several columns, other values and missing records as Rails has them" do
    kept { with_statements { [Article.find_by(id:, title: "None"), Article.find_by(created_at: Time.utc(2000)), outcome { Article.find(0) }] } }
  end

  it "refuse broken text in unprepared SQL, as Rails does" do
    find = -> { Article.with_connection { |connection| connection.unprepared_statement { Article.find_by(title: "\xFF") } } }
    expect(kept { outcome(&find).first }).to eq ArgumentError
  end

  it "are written again when Rails' own are dropped" do
    find = lambda do
      model.find(id)
      statements = model.instance_variable_get(:@find_by_statement_cache)[true].tap(&:clear)
      model.find(id) && statements.size
    end
    expect(kept(&find)).to eq 1
  end

  it "are written again when the model's columns change" do
    has_body = lambda do |ignored|
      model.ignored_columns = ignored
      model.reset_column_information
      model.find(id).has_attribute?(:body)
    end
    columns = -> { [[], ["body"]].map(&has_body) }
    expect(kept { with_statements(&columns) }.first).to eq [true, false]
  end

  %i[find_by_sql _query_by_sql sanitize_sql with_connection connection_pool cached_find_by_statement].each do |name|
    it "call a model's own #{name} as often as Rails does" do
      calls = []
      model.find(id)
      model.define_singleton_method(name) { |*arguments, **options, &block| calls.push(name) && super(*arguments, **options, &block) }
      expect(kept { calls.clear && model.find(id) && calls.dup }).to include(name)
    end
  end
end
