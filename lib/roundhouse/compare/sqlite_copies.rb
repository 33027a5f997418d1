# frozen_string_literal: true

require "digest"
require "fileutils"
require_relative "../error"

module Roundhouse
  module Compare
    # Points each SQLite connection at this process's own copy of the database.
    # All lanes copy one snapshot, so they start equal even while a server writes to the original.
    class SqliteCopies
      # @rbs @directory: String

      #: (String) -> void
      def initialize(directory)
        @directory = directory
      end

      #: (Patches) -> void
      def install_on_load(patches)
        ::ActiveSupport.on_load(:active_record_sqlite3adapter, yield: true) do |adapter|
          connect = patches.replace(adapter.singleton_class, :new_client) do |adapter_class, config|
            connect.bind_call(adapter_class, config.merge(database: path_for(config[:database].to_s)))
          end
        end
      end

      #: (Patches) -> void
      def install_in_sequel(patches)
        require "sequel/adapters/sqlite"
        options = patches.replace(::Sequel::SQLite::Database, :server_opts) do |database, server|
          found = options.bind_call(database, server)
          found[:database].to_s.empty? ? found : found.merge(database: path_for(found[:database].to_s))
        end
      end

      private

      #: (String) -> String
      def path_for(database)
        return database if database.match?(/\A(file:)?:memory:|[?&]mode=memory/)

        original = File.expand_path(database.start_with?("file:") ? database[%r{\Afile:(?://)?([^?#]*)}, 1].to_s : database)
        missing = FrontEnd.rails? ? ::ActiveRecord::NoDatabaseError : Error
        raise missing, "the database #{original} does not exist" unless File.file?(original)

        snapshot = File.join(@directory, Digest::SHA256.hexdigest(File.realpath(original)))
        copy = "#{snapshot}-#{Process.pid}.sqlite3"
        File.open("#{snapshot}.lock", "w") do |lock|
          lock.flock(File::LOCK_EX)
          take_snapshot(original, snapshot) unless File.exist?(snapshot)
          FileUtils.cp(snapshot, copy) unless File.exist?(copy)
        end
        copy
      end

      # A file copy would miss what is still in the write-ahead log.
      #: (String, String) -> void
      def take_snapshot(original, snapshot)
        partial = "#{snapshot}.partial"
        ::SQLite3::Database.new(original) do |source|
          source.busy_timeout = 5000
          ::SQLite3::Database.new(partial) do |target|
            backup = ::SQLite3::Backup.new(target, "main", source, "main")
            result = backup.step(-1)
            backup.finish
            raise Error, "could not copy #{original} (SQLite result #{result})" unless result == ::SQLite3::Constants::ErrorCode::DONE
          end
        end
        File.rename(partial, snapshot)
      end
    end
  end
end
