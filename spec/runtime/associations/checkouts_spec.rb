# frozen_string_literal: true

require_relative "bookshop_lanes"

RSpec.describe "Checkouts by association readers" do
  include BookshopLanes

  let(:adapter) { Bookshop::Record.connection_db_config.adapter_class }

  # What was noted while a book read its author.
  def noted_by_reader
    in_both_lanes(skipping: :statement) do
      book = Bookshop::Book.find(1)
      Bookshop::Record.release_connection
      Bookshop.bodies.clear
      book.author && Bookshop.bodies.dup
    end
  end

  it "takes one connection where nothing can tell" do
    count = lambda do
      book, checkouts = Bookshop::Book.find(1), 0
      Bookshop::Record.release_connection
      TracePoint.new(:call) { checkouts += 1 }.enable(target: Bookshop::Record.connection_pool.method(:checkout)) { book.author }
      checkouts
    end
    count.call

    expect([Roundhouse.stock(&count), count.call]).to eq([3, 1])
  end

  it "takes none for a cache version, until a callback can tell" do
    article = Article.first
    checkouts = lambda do
      Article.release_connection
      count = 0
      version = TracePoint.new(:call) { count += 1 }.enable(target: Article.connection_pool.method(:checkout)) { article.cache_version }
      [version, count]
    end
    version = article.updated_at.utc.to_fs(:usec)
    expect([Roundhouse.stock(&checkouts), checkouts.call]).to eq([[version, 1], [version, 0]])

    adapter.set_callback(:checkout, :after, note = proc {})
    expect(checkouts.call).to eq([version, 1])
  ensure
    adapter.skip_callback(:checkout, :after, note) if note
  end

  %i[checkout checkin].each do |event|
    it "runs a #{event} callback as often as Rails does" do
      note = proc { Bookshop.ran(event) }
      adapter.set_callback(event, :after, note)
      expect(noted_by_reader).to eq([event] * 3)
    ensure
      adapter.skip_callback(event, :after, note)
    end
  end

  it "makes Rails' checkouts for every association, once a callback can tell" do
    note = proc { Bookshop.ran(:checkout) }
    adapter.set_callback(:checkout, :after, note)
    noted = in_both_lanes(skipping: :scope) do
      Bookshop::MODELS.flat_map { |model| model.reflect_on_all_associations.product([model]) }.to_h do |reflection, model|
        owners = [model.first, model.first]
        Bookshop::Record.release_connection
        Bookshop.bodies.clear
        outcome { Array.wrap(owners.first.public_send(reflection.name)) }
        outcome { ActiveRecord::Associations::Preloader.new(records: [owners.last], associations: reflection.name).call }
        ["#{model}##{reflection.name}", Bookshop.bodies.count(:checkout)]
      end
    end
    expect(noted.fetch("Bookshop::Book#author")).to be > 3
  ensure
    adapter.skip_callback(:checkout, :after, note)
  end

  it "calls a patch to the pool as often as Rails does" do
    ActiveRecord::ConnectionAdapters::ConnectionPool.prepend(patch = Module.new)
    with_method(patch, :checkout, proc { |*timeout| Bookshop.ran(:checkout) && super(*timeout) }) do
      expect(noted_by_reader).to eq(%i[checkout] * 3)
    end
  end

  it "calls a model's own `with_connection` as often as Rails does" do
    with_method(Bookshop::Author.singleton_class, :with_connection, proc { |**options, &block| Bookshop.ran(:connection) && super(**options, &block) }) do
      expect(noted_by_reader.size).to be >= 2
    end
  end
end
