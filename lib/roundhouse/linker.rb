# frozen_string_literal: true

require "monitor"
require_relative "extension"
require_relative "front_end"
require_relative "linker/fast_path"
require_relative "linker/verifier"
require_relative "linker/watcher"

module Roundhouse
  # Keeps each fast path switched on for exactly as long as its assumptions hold.
  class Linker
    # @rbs @paths: Array[FastPath]
    # @rbs @verifier: Verifier?
    # @rbs @banned: Hash[Symbol, String]
    # @rbs @causes: Hash[Symbol, String]
    # @rbs @suspensions: Array[Array[FastPath]]
    # @rbs @lock: Monitor

    UNLINK_EVENT = "unlink.roundhouse"

    #: (Array[FastPath], ?off: Array[Symbol], ?verify_rate: Float) -> void
    def initialize(paths, off: [], verify_rate: 0.0)
      @paths = paths
      @verifier = (Verifier.new(verify_rate) { |path| ban(path, "it gave a different result from Rails") } if verify_rate > 0)
      @banned = off.to_h { |name| [name, "switched off by config.roundhouse.#{name}"] }
      @causes = {}
      @suspensions = []
      @lock = Monitor.new
    end

    #: () -> void
    def link
      # Watching loads Rails' classes, and with them the patches that wait in `on_load`.
      @paths.each(&:watch)
      Watcher.on_change { recheck }
      refresh
    end

    #: () -> Array[Symbol]
    def linked = @suspensions.empty? ? @paths.select(&:linked?).map(&:name) : []

    #: () -> Hash[Symbol, String]
    def unlinked = @causes.dup

    # Unlinks these paths for the length of the block.
    #: [T] (?Array[FastPath]) { () -> T } -> T
    def suspend(paths = @paths.reject(&:passive?))
      switch_all { @suspensions += [paths] }
      begin
        yield
      ensure
        switch_all { @suspensions = @suspensions.dup.tap { |all| all.delete_at(all.index(paths) || 0) } }
      end
    end

    # Unlinks everything for good.
    #: () -> void
    def retire
      Watcher.on_change {}
      @lock.synchronize { @paths.each(&:unlink) }
    end

    private

    #: (FastPath, String) -> void
    def ban(path, cause)
      announcing { refresh { @banned[path.name] = cause } }
    end

    # Something was patched. The linker's own redefinitions come through here too, with the lock held.
    #: () -> void
    def recheck
      announcing { refresh } unless @lock.mon_owned?
    end

    # Tells of each path that the block unlinks.
    #: () { () -> void } -> void
    def announcing
      before = unlinked
      yield
      (unlinked.to_a - before.to_a).each do |name, cause|
        FrontEnd.current.log(:warn, "roundhouse: unlinked #{name} (#{cause})")
        FrontEnd.current.announce(UNLINK_EVENT, {path: name, cause:})
      end
    end

    #: () ?{ () -> void } -> void
    def refresh
      switch_all do
        yield if block_given?
        @causes = @paths.to_h { |path| [path.name, @banned[path.name] || path.obstacle&.message] }.compact
      end
    end

    # The block changes what is wanted.
    #: () { () -> void } -> void
    def switch_all
      @lock.synchronize do
        yield
        @paths.each do |path|
          wanted = !@causes.key?(path.name) && @suspensions.none? { |paths| paths.include?(path) }
          switch(path, wanted)
        end
      end
    end

    # This may run inside the app's own `def` or `include`, which must not fail on roundhouse's account.
    #: (FastPath, bool) -> void
    def switch(path, wanted)
      wanted ? path.link(@verifier) : path.unlink
    rescue StandardError, ScriptError => error
      @causes[path.name] = @banned[path.name] = "#{error.class}: #{error.message.lines.first&.chomp}"
      switch(path, false) if wanted
    end
  end
end
