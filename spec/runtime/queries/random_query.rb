# frozen_string_literal: true

require_relative "library"

# A chain of calls and a terminal. One seed picks the calls and another their values, so that plans meet values they were not recorded with.
class RandomQuery
  include Library

  COLUMNS = {
    Author => {id: :number, name: :text, called: :text, email: :text},
    Book => {id: :number, title: :text, heading: :text, pages: :number, status: :status, price: :number, in_print: :flag,
             printed_at: :time, notes: :text, author_id: :number},
    Review => {id: :number, stars: :number, tenant_id: :number, book_id: :number}
  }.freeze
  ASSOCIATIONS = {Author => %i[books reviews], Book => %i[author reviews], Review => %i[book]}.freeze
  USUAL = {
    number: [1, 2, 3, 100, 300], text: ["a", "b", "o'c", "Cé", "?", "$1"], status: [:draft, "published", 2], flag: [true, false],
    time: [Time.utc(2020, 1, 2), Time.utc(2020, 1, 5, 0, 0, 0.5r), "2020-01-03", Date.new(2020, 1, 4)]
  }.freeze
  ODD = [nil, 2**70, -(2**70), "", " ", "abc", "1abc", :a, 0, 1.5, Float::INFINITY, true, "bogus", BigDecimal("1.255")].freeze

  def initialize(calls_seed, values_seed)
    @calls, @values = Random.new(calls_seed), Random.new(values_seed)
  end

  # The relation's values before the terminal, and what the terminal gave.
  def run(describe)
    model = pick(*MODELS)
    relation = chain(model, @calls.rand(5))
    [describe.call(relation), terminal(relation, model)]
  end

  private

  def pick(*choices) = choices.sample(random: @calls)

  def either(*choices) = pick(*choices).call

  def columns(model) = COLUMNS.fetch(model.base_class)

  def column(model) = pick(*columns(model).keys)

  def association(model) = pick(*ASSOCIATIONS.fetch(model.base_class))

  def chain(model, length) = length.times.inject(pick(model.all, model.all, model.unscoped)) { |relation, _| link(relation, model) }

  def scalar(model, name) = ((@values.rand(8) == 0) ? ODD : USUAL.fetch(columns(model).fetch(name))).sample(random: @values)

  def list(model, name) = Array.new(@values.rand(4)) { scalar(model, name) }

  def value(model, name)
    either(*[-> { scalar(model, name) }] * 4, -> { list(model, name) }, -> { list(model, name).to_set }, -> {},
      -> { Range.new(*[1, nil, 2**70].sample(1, random: @values), [300, nil].sample(random: @values), pick(true, false)) })
  end

  def conditions(model) = Array.new(pick(1, 1, 2, 3)) { column(model) }.to_h { |name| [pick(name, name, name.to_s), value(model, name)] }

  def arel(model, name = column(model))
    attribute = model.arel_table[name]
    either(-> { attribute.public_send(pick(:eq, :not_eq, :gt, :lteq), scalar(model, name)) }, -> { attribute.public_send(pick(:in, :not_in), list(model, name)) },
      -> { attribute.matches(scalar(model, name).to_s, nil, pick(true, false)) }, -> { arel(model).or(arel(model)) },
      -> { attribute.lower.eq(scalar(model, name).to_s) }, -> { (model.arel_table[:id] + @values.rand(3)).gt(2) },
      -> { attribute.is_distinct_from(scalar(model, name)) })
  end

  def ordering(model, name = column(model))
    pick(name, {name => :desc}, {name => :asc, :id => :desc}, {name => "DESC"}, {name => :sideways}, "id #{%w[asc desc].sample(random: @values)}",
      model.arel_table[name].desc, [model.arel_table[name].asc], Arel.sql("id + #{@values.rand(9)}"), "id; drop", "#{model.table_name}.id", :missing, "", nil)
  end

  def link(relation, model)
    number = @values.rand(4)
    either(*[-> { relation.where(conditions(model)) }] * 6, *[-> { relation.order(ordering(model)) }] * 3,
      *[-> { relation.merge(chain(model, 2)) }] * 2,
      -> { relation.where.not(conditions(model)) }, -> { relation.rewhere(conditions(model)) }, -> { relation.where(arel(model)) },
      -> { relation.where("#{model.table_name}.id > #{number}") }, -> { relation.where("#{model.table_name}.id IN (?)", list(model, :id)) },
      -> { relation.where("#{model.table_name}.id <> :id", id: scalar(model, :id)) }, -> { relation.where(id: model.where(conditions(model)).select(:id)) },
      -> { relation.where(association(model) => pick(1, nil, {id: number})) }, -> { relation.or(relation.where(conditions(model))) },
      -> { relation.where(conditions(model)).or(relation.where(conditions(model))) }, -> { relation.reorder(ordering(model)) },
      -> { relation.order(ordering(model), ordering(model)) }, -> { relation.reverse_order }, -> { relation.limit(pick(number, number, nil, "2")) },
      -> { relation.offset(pick(number, "1")) }, -> { relation.distinct(pick(true, false)) },
      -> { relation.select(*Array.new(pick(1, 2)) { pick(:id, column(model), column(model).to_s, "#{number} AS n", "*", "#{model.table_name}.id", Arel.sql("id")) }) },
      -> { relation.group(pick(:id, column(model), "id + #{number}")).having(pick({id: number}, "COUNT(*) > #{number}")) },
      -> { relation.public_send(pick(:joins, :left_joins, :includes, :includes, :preload, :eager_load), association(model)) },
      -> { relation.joins("#{pick("", " ")}JOIN library_authors others ON others.id = #{number}") },
      -> { relation.joins(name = association(model)).merge(chain(model.reflect_on_association(name).klass, 1)) },
      -> { relation.unscope(pick(:order, :where, :limit, {where: column(model)})) }, -> { relation.extending(Comparable) },
      -> { relation.public_send(pick(:none, :readonly, :strict_loading, :lock, :invert_where)) }, -> { relation.annotate("n#{number}") },
      -> { relation.scoping { model.where(conditions(model)) } }, -> { relation.from(model.unscoped.where(conditions(model)), model.table_name) },
      -> { (model <= Book) ? either(-> { relation.newest }, -> { relation.titled(scalar(model, :title)) }, -> { relation.in_print }) : relation })
  end

  def terminal(relation, model)
    either(*[-> { relation.to_a }] * 3, -> { relation.public_send(pick(:first, :last, :take, :second, :sole, :ids, :size, :to_sql)) },
      -> { relation.public_send(pick(:exists?, :any?, :many?, :count)) }, -> { relation.exists?(pick(conditions(model), scalar(model, :id))) },
      -> { relation.find(value(model, :id)) }, -> { relation.find_by(conditions(model)) }, -> { relation.first(@values.rand(3)) },
      -> { relation.public_send(pick(:count, :sum, :maximum, :minimum, :average), pick(:id, :all, column(model), column(model).to_s)) },
      -> { relation.public_send(pick(:pluck, :pick), *Array.new(pick(1, 2)) { pick(column(model), column(model), "id", "id; drop") }) },
      -> { [].tap { |found| relation.limit(9).find_each(batch_size: 3) { |record| found << record } } },
      -> { [relation.load.to_a, relation.to_sql, relation.count, relation.pluck(:id)] })
  end
end
