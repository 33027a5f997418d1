# frozen_string_literal: true

require "support/call_lanes"
require "support/controller_file"

RSpec.describe "typed writes" do
  include CallLanes

  before(:context) do
    @file = ControllerFile.new(<<~RUBY, models: %w[Draft])
      def draft_params = params.require(:draft).permit(:body, :title, :created_at, :unknown, :broken, :kind, settings: {}, tags: [], comments_attributes: [:body, :commenter])
      def new = Draft.new(draft_params)
      def build = Draft.build(draft_params.except(:body))
      def create = Draft.create(draft_params)
      def create_or_raise = Draft.create!(params.require(:draft).permit(:title, :body))
      def update = [@draft.update(draft_params), @draft]
      def update_or_raise = [@draft.update!(draft_params), @draft]
      def assign = [@draft.assign_attributes(draft_params), @draft]
      def merge = [@draft.update(draft_params.merge(mark: Draft.note(:merging, @mark))), @draft]
      def merge_new = Draft.new(draft_params.except(:title).merge(title: "Merged", mark: @mark))
      def comment = @draft.comments.build(params.permit(:body, :article_id).merge(commenter: "Ann"))
      def keys(title = params[:draft][:title]) = Draft.create!(mark: @mark, title:,
        "body" => "A body that is long enough.")
      def update_keys = Draft.new(title: "a").then { |draft| [draft.update(mark: @mark, unknown: params[:draft][:title]), draft] }
      def assign_keys = Draft.new(title: "a").assign_attributes mark: @mark
      def later_line = Draft.new(title: "a",
        body: params[:body].upcase)
      def with_block = Draft.new(draft_params) { |draft| draft.mark = 1 }
      def on_hash = {}.update(a: 1)
    RUBY
  end

  before do
    stub_const("Draft", Class.new(Article) do
      cattr_accessor :trail, default: []
      accepts_nested_attributes_for :comments
      after_initialize { Draft.note(:initialized, title) }
      before_save { Draft.note(:saving, changed) }

      def self.note(step, value) = value.tap { trail << [step, ControllerFile.describe(value), connection_pool.active_connection&.open_transactions] }

      %i[title body].each { |name| define_method(:"#{name}=") { |value| super(Draft.note(name, value)) } }
      %i[settings tags mark kind].each { |name| define_method(:"#{name}=") { |value| Draft.note(name, value) } }
      define_method(:broken=) { |value| value.no_such_method }
    end)
  end

  around { |example| ActionController::Parameters.with(action_on_unpermitted_parameters: false) { example.run } }

  let(:fields) { {"title" => "A title", "body" => "A body that is long enough."} }
  let(:assigning) { /#(_assign_attributes|sanitize_for_mass_assignment|draft_params|permit)\z/ }
  let(:actions) { %i[new build create create_or_raise update update_or_raise assign merge merge_new keys] }

  def state(value)
    return value.map { |item| state(item) } if Array === value
    return value unless ActiveRecord::Base === value

    [value.class.name, value.attributes.except("updated_at").merge("created_at" => value.created_at&.year), value.errors.to_a, value.try(:comments)&.map(&:body)]
  end

  def run(lane, action, sent, mark)
    result = nil
    Draft.transaction do
      controller = @file.controller(lane, {"draft" => sent.deep_dup, "body" => "b", "article_id" => "2"})
      controller.instance_variable_set(:@draft, Draft.first)
      controller.instance_variable_set(:@mark, mark)
      Draft.trail.clear
      @calls = Set.new
      call = -> { result = controller.public_send(action) }
      outcome = ControllerFile.outcome { (@tracing ? @calls = calls_in(&call) : call.call) && nil || state(result) }
      result = [outcome, Draft.trail.dup, Draft.pluck(:title, :body), Comment.count]
      raise ActiveRecord::Rollback
    end
    result
  end

  # The steps that the model noted, for each action.
  def same(actions, *forms, marks: [1])
    cases = actions.product(forms.presence || [fields], marks)
    cases.zip(Roundhouse.stock { cases.map { |item| run(:stock, *item) } }).map do |item, expected|
      expect([item, run(:lowered, *item)]).to eq [item, expected]
      expected[1].map(&:first)
    end
  end

  def reached(action, sent = fields)
    @tracing = true
    run(:lowered, action, sent, 1)
    @calls.grep(assigning)
  ensure
    @tracing = false
  end

  it "calls the writers with none of Rails' assignment, and `update` does so in its transaction" do
    same(actions + %i[comment update_keys assign_keys on_hash])
    expect(actions.flat_map { |action| reached(action) }).to be_empty
    expect(reached(:comment).grep_v(/_assign_attributes/)).to be_empty
    expect(@file.verdicts("typed_writes").tally).to eq("folded" => 15, "several-lines" => 1)
    expect(reached(:with_block)).not_to be_empty
  end

  it "leaves hashes and the parts of a date until last" do
    nested = {"settings" => {"a" => {"b" => [1]}}, "tags" => %w[a], "comments_attributes" => {"0" => {"body" => "b", "commenter" => "c", "id" => "9"}}}
    sent = {"created_at(1i)" => "2020", "created_at(2i)" => "2", "created_at(3i)" => "3"}.merge(nested, fields)
    expect(same(actions, sent).first).to eq %i[body title tags settings initialized]
    expect(reached(:merge, sent).grep(/draft_params|permit/)).to be_empty if Roundhouse::RailsVersion.explicit_arrays?
    same(actions, sent.merge("created_at(2i)" => "40", "comments_attributes" => [{"body" => "b"}]))
    same(%i[merge merge_new keys assign_keys], marks: [{a: {b: 1}}, [{a: 1}], ActionController::Parameters.new(a: 1)])
  end

  it "keeps absent, nil and blank apart, and raises as Rails does" do
    same(actions, {"title" => nil}, {"body" => ""}, {"other" => "1"}, {}, {"title" => %w[a]}, {"unknown" => "1"}, {"broken" => "1"})
    Draft.define_method(:attribute_writer_missing) { |name, value| Draft.note(:missing, [name.b, value]) }
    same(actions, {"unknown" => "1", "kind" => "2"})
  end

  it "hands real parameters to a method that is overridden or private" do
    base = Draft
    noting = ->(name) { Module.new { define_method(name) { |*given, &block| super(*base.note(name, given), &block) } } }
    overrides = %i[update update! assign_attributes initialize _assign_attributes _assign_attribute sanitize_for_mass_assignment].map { |name| [:include, noting.call(name)] } +
      %i[new build create create!].map { |name| [:extend, noting.call(name)] } + [%i[private update], %i[private_class_method new]]
    overrides.each do |verb, argument|
      stub_const("Draft", Class.new(base) { send(verb, argument) })
      actions.each { |action| expect([action, run(:lowered, action, fields, 1)]).to eq [action, run(:stock, action, fields, 1)] }
    end
  end

  it "is passed over when a deprecated writer names its caller" do
    deprecator = ActiveSupport::Deprecation.new.tap { |own| own.behavior = ->(message, _) { Draft.trail << [message[/called from .*/]] } }
    deprecator.deprecate_methods(Draft, :title=)
    expect(run(:lowered, :assign, fields, 1)[1].map(&:first)).to include(%r{assign at .*#{ControllerFile::NAME}:9\)}o)
  end

  it "notices an override that comes later, and a stub" do
    expect(reached(:update)).to be_empty
    Draft.define_method(:update) { |given| Draft.note(:update, given) }
    allow(Draft).to receive(:create!) { |given| Draft.note(:create!, given) }
    expect(same(%i[update create_or_raise]).map(&:last)).to eq %i[update create!]
  end

  it "lets Rails choose a subclass, and refuse an abstract class" do
    Draft.inheritance_column = "title"
    Draft.store_full_class_name = false
    stub_const("Memo", Class.new(Draft) { def initialize(given = nil) = super(Draft.note(:memo, given)) })
    allow(Draft).to receive(:first)
    expect(same(%i[new create_or_raise], fields.merge("title" => "Memo"))).to all(start_with(:memo))
    Draft.abstract_class = true
    expect { @file.controller(:lowered, {"draft" => fields}).new }.to raise_error(NotImplementedError)
  end
end
