# frozen_string_literal: true

require "fileutils"
require "open3"
require "sqlite3"
require "tmpdir"

# Runs the executable in a fresh copy of two_faced/.
module TwoFacedApp
  REPOSITORY = File.expand_path("../..", __dir__)
  # The specs' own app may have set these in this process.
  CLEAN_ENV = %w[RAILS_ENV DATABASE_URL DISABLE_ROUNDHOUSE SECRET_KEY_BASE SECRET_KEY_BASE_DUMMY].to_h { [_1, nil] }.freeze

  # `notes`, `log`, `escaped` and `leftovers` are what the command left behind.
  Run = Data.define(:out, :err, :code, :notes, :log, :escaped, :leftovers)

  def self.run(*argv, env: {}, files: {})
    Dir.mktmpdir do |directory|
      root, temp = %w[app temp].map { File.join(directory, _1) }
      create(root, files)
      Dir.mkdir(temp)

      command = [RbConfig.ruby, "-I#{REPOSITORY}/lib", "#{REPOSITORY}/exe/roundhouse", *argv]
      out, err, status = Open3.capture3(CLEAN_ENV.merge("TMPDIR" => temp, **env), *command, chdir: root)
      Run.new(
        out: out.force_encoding("UTF-8"), err: err.force_encoding("UTF-8"), code: status.exitstatus, notes: notes_in(root),
        log: Dir.glob("#{root}/log/*").map { File.read(_1) }.join, escaped: Dir.glob("outside/**/*", base: root), leftovers: Dir.children(temp)
      )
    end
  end

  # A file given as nil is removed.
  def self.create(root, files)
    FileUtils.cp_r(File.join(__dir__, "two_faced"), root)
    SQLite3::Database.new("#{root}/data.sqlite3") do |database|
      database.execute_batch(<<~SQL)
        CREATE TABLE notes (id integer PRIMARY KEY AUTOINCREMENT, text varchar, created_at datetime(6));
        INSERT INTO notes (text) VALUES ('seeded');
      SQL
    end
    files.each { |name, text| text ? File.write(File.join(root, name), text) : File.delete(File.join(root, name)) }
  end

  def self.notes_in(root)
    return unless File.exist?("#{root}/data.sqlite3")

    database = SQLite3::Database.new("#{root}/data.sqlite3")
    database.execute("SELECT text FROM notes").flatten
  ensure
    database&.close
  end
end
