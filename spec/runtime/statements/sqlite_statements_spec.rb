# frozen_string_literal: true

require "support/call_lanes"

RSpec.describe "SQLite's statements", if: Roundhouse::RailsVersion.adapters_perform_queries? do
  include CallLanes

  let(:compiling) { /SQLite3::Statement#initialize/ }
  let(:parts) { Class.new(stub_const("WorkshopRecord", Class.new(ActiveRecord::Base) { self.abstract_class = true })) { self.table_name = "parts" } }
  let(:connection) { parts.lease_connection }
  let!(:file) { open_workshop }

  after { parts.superclass.remove_connection }

  # Connects to a new database, and returns its file.
  def open_workshop
    database = File.join(Dir.mktmpdir("shelf", PlainApp::SCRATCH), "parts.sqlite3")
    parts.superclass.establish_connection(adapter: "sqlite3", database:, timeout: 50)
    parts.lease_connection.execute("CREATE TABLE parts (id integer primary key, name text UNIQUE, size integer)")
    parts.lease_connection.execute("INSERT INTO parts VALUES (1, 'nut', 5), (2, 'bolt', 7), (3, 'pin', 9)")
    database
  end

  def listed = connection.select_all(parts.where(id: [1, 2]).arel).to_a

  def failure
    yield
  rescue ActiveRecord::StatementInvalid => error
    [error.class, error.message, error.cause.class, error.cause.cause]
  end

  it "compiles a list and a write once, and binds each run's own values" do
    names = lowered(skipping: compiling) do
      [[1, 2], [2, 3]].map { |ids| parts.where(id: ids).update_all(size: ids.sum) && parts.where(id: ids).pluck(:name, :size) }
    end
    expect(names).to eq [[["nut", 3], ["bolt", 3]], [["bolt", 5], ["pin", 5]]]
  end

  it "compiles a transaction's ends once, and still takes and frees the lock" do
    other = SQLite3::Database.new(file)
    free = -> { other.execute("UPDATE parts SET size = 1") && true }
    lowered(skipping: compiling) { parts.transaction { parts.where(id: [1, 2]).update_all(size: 2) } }
    parts.transaction { listed && expect(&free).to(raise_error(SQLite3::BusyException)) }
    expect(free.call).to be true
    expect(kept { failure { connection.commit_db_transaction } }).to include(/no transaction is active/)
  ensure
    other.close
  end

  it "tells reads from writes as Rails does" do
    texts = %w[SELECT BEGIN COMMIT INSERT UPDATE DELETE select WITH PRAGMA DROP].product(["", " ", "/* é */"]).map { |verb, lead| "#{lead}#{verb} x" }
    kept { texts.map { |sql| connection.write_query?(sql) } }
    expect { ActiveRecord::Base.while_preventing_writes { parts.delete_all } }.to raise_error(ActiveRecord::ReadOnlyError)
  end

  it "leaves no value bound from the run before" do
    connection.exec_query("SELECT ? AS secret", "SQL", ["hunter2"])
    expect(kept { connection.exec_query("SELECT ? AS secret").rows }).to eq [[nil]]
  end

  it "keeps a limit and a flag bound, so that SQLite need not compile again, and nothing else" do
    sql = "SELECT ? AS secret, ? AS number, name FROM parts WHERE id = ? LIMIT ?"
    statement = -> { ObjectSpace.each_object(SQLite3::Statement).find { |found| !found.closed? && found.sql == sql } }
    compilations = Array.new(3) { connection.exec_query(sql, "SQL", ["hunter2", 4711, 1, 5]) && statement.call.stat(:reprepares) }
    expect(statement.call.expanded_sql).not_to match(/hunter2|4711/)
    expect(compilations.uniq.size).to eq 1 if Gem::Version.new(SQLite3::SQLITE_VERSION) >= Gem::Version.new("3.54")

    [["a", 1, 2, 0], [], ["b", 2, 1, 1], ["c", 3, 1], ["d", 4, 3, 2]].each { |binds| expect_same_outcome { connection.exec_query(sql, "SQL", binds).rows } }
  end

  it "runs a statement from within itself" do
    inner = nil
    connection.send(:any_raw_connection).create_function("again", 1) { |function, n| function.result = (n > 0) ? inner.call(n - 1) + 1 : 0 }
    inner = ->(n) { connection.exec_query("SELECT again(?)", "SQL", [n]).rows[0][0] }
    expect(kept { inner.call(2) }).to eq 2
  end

  it "has the new columns after a migration, by this connection or another" do
    listed
    connection.execute("ALTER TABLE parts DROP COLUMN size")
    expect(listed.first).to eq("id" => 1, "name" => "nut")
    SQLite3::Database.open(file) { |other| other.execute("ALTER TABLE parts ADD COLUMN weight integer DEFAULT 4") }
    expect(listed.first).to eq("id" => 1, "name" => "nut", "weight" => 4)
  end

  it "has the new types after a table is made again, and no value from before" do
    read = ->(*binds) { connection.exec_query("SELECT size, ? FROM parts LIMIT coalesce(?, 2)", "SQL", binds).then { |result| [result.cast_values, result.column_types.values.map(&:type)] } }
    2.times { read.call(1, 1) }
    SQLite3::Database.open(file) { |other| other.execute_batch("DROP TABLE parts; CREATE TABLE parts (size boolean); INSERT INTO parts VALUES (1), (0)") }
    [[], [0], [1, 1], []].each { |binds| expect_same_outcome { read.call(*binds) } }
  end

  it "fails as a new statement would" do
    listed
    expect(kept { failure { parts.where(id: [1, 2]).update_all(name: "same") } }.first).to be ActiveRecord::RecordNotUnique
    connection.execute("DROP TABLE parts")
    expect(failure { listed }).to eq(Roundhouse.stock { failure { listed } }).and include(/no such table/)
  end

  it "asks an authorizer each time" do
    allowed = true
    connection.raw_connection.authorizer { allowed }
    listed
    allowed = false
    expect(failure { listed }).to include SQLite3::AuthorizationException
  end

  # Each lane has a database of its own, since these leave their mark on the connection.
  def expect_same_on_new_database
    lowered = yield connection, file
    expect(lowered).to eq(Roundhouse.stock { open_workshop.then { |path| yield parts.lease_connection, path } })
  end

  it "calls a function that the app has redefined" do
    expect_same_on_new_database do |fresh|
      before = fresh.select_value("SELECT lower('É')")
      fresh.raw_connection.create_function("lower", 1) { |function, text| function.result = text.dup.force_encoding("UTF-8").downcase }
      fresh.clean!
      [before, fresh.select_value("SELECT lower('É')")]
    end
  end

  it "writes to a new table that hides an attached one" do
    expect_same_on_new_database do |fresh|
      fresh.execute("/* old rows */ attach ':memory:' AS old")
      %w[old main].each { |schema| fresh.execute("CREATE TABLE #{schema}.bins (n)") && fresh.execute("INSERT INTO bins VALUES (1)") }
      fresh.select_rows("SELECT (SELECT count(*) FROM main.bins), (SELECT count(*) FROM old.bins)")
    end
  end

  it "checks foreign keys again after a transaction that deferred them" do
    expect_same_on_new_database do |fresh|
      fresh.execute("CREATE TABLE uses (part_id integer REFERENCES parts ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED)")
      fresh.transaction { fresh.execute("PRAGMA defer_foreign_keys = ON") && fresh.execute("DELETE FROM parts") }
      ["INSERT INTO parts (id) VALUES (1)", "INSERT INTO uses VALUES (1)"].each { |sql| fresh.execute(sql) }
      failure { fresh.transaction { fresh.execute("DELETE FROM parts") && fresh.execute("INSERT INTO parts (id) VALUES (1)") } }
    end
  end

  it "fails as Rails does for a table that another connection has dropped" do
    expect_same_on_new_database do |fresh, path|
      SQLite3::Database.open(path) { |other| other.execute("DROP TABLE parts") }
      failure { fresh.select_value("SELECT name FROM parts") }
    end
  end

  it "holds no lock after a reconnect, or a disconnect while unlinked" do
    expect_same_on_new_database do |fresh, path|
      [-> { fresh.raw_connection.close && fresh.reconnect! }, -> { Roundhouse.stock { fresh.disconnect! } }].map do |hang_up|
        fresh.begin_db_transaction
        fresh.execute("UPDATE parts SET name = name || 'a'")
        hang_up.call
        SQLite3::Database.open(path) { |other| other.execute("UPDATE parts SET name = name || 'b' RETURNING name") }
      end
    end
  end

  it "keeps a bounded number, and closes them with the connection" do
    open = -> { ObjectSpace.each_object(SQLite3::Statement).count { |statement| !statement.closed? && statement.sql.start_with?("SELECT 7 +") } }
    300.times { |number| connection.exec_query("SELECT 7 + #{number}") }
    expect(open.call).to eq Roundhouse::Runtime::Statements::SqliteShelf::LIMIT
    connection.disconnect!
    expect(open.call).to eq 0
  end
end
