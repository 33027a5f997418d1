# frozen_string_literal: true

require_relative "../app"
require_relative "../front_end"
require_relative "browser"
require_relative "journal"
require_relative "linked"
require_relative "outbox"
require_relative "patches"
require_relative "private_cache"
require_relative "script"
require_relative "sqlite_copies"
require_relative "transactions"

module Roundhouse
  module Compare
    # Boots the app in a lane's process, cut off from its real data, cache, mail, jobs and broadcasts.
    class Sandbox
      # @rbs @root: String
      # @rbs @scratch: String
      # @rbs @options: Options

      attr_reader :journal #: Journal
      attr_reader :patches #: Patches
      # Covers the databases that cannot be copied.
      attr_reader :transactions #: untyped

      # Of the kind that the app needs.
      #: (String, String, Options) -> Sandbox
      def self.for(root, scratch, options)
        return new(root, scratch, options) if App.find(root).instance_of?(App)

        require_relative "roda_sandbox"
        RodaSandbox.new(root, scratch, options)
      end

      #: (String, String, Options) -> void
      def initialize(root, scratch, options)
        @root = root
        @scratch = scratch
        @options = options
        @journal = Journal.new
        @patches = Patches.new
        @transactions = Transactions.new(rewind_sequences: options.rewind_sequences) { |config| !sqlite?(config) }
      end

      # The block runs before the app's initializers.
      #: () ?{ () -> void } -> void
      def boot
        outbox = Outbox.new(journal)
        App.new(@root).boot do
          SqliteCopies.new(@scratch).install_on_load(patches)
          PrivateCache.new(journal).install(patches)
          outbox.install_on_load(patches)
          ::ActiveSupport.on_load(:before_initialize, yield: true) { |app| force_log_level(app) }
          yield if block_given?
        end
        outbox.install(patches)
      end

      #: (?Observer?) -> Browser
      def signed_in_browser(observer = nil)
        browser = Browser.new(host: @options.host, observer:)
        script = @options.sign_in
        Script.run("sign-in script", script, browser) if script
        browser
      end

      private

      #: (untyped) -> bool
      def sqlite?(config)
        config.adapter_class.ancestors.any? { |ancestor| ancestor.name == "ActiveRecord::ConnectionAdapters::SQLite3Adapter" }
      end

      #: (untyped) -> void
      def force_log_level(app)
        level = @options.log_level or return

        app.config.log_level = ::Rails.logger.level = level
      end
    end
  end
end
