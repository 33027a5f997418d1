# frozen_string_literal: true

require_relative "front_end"
require_relative "heap_reserve"
require_relative "settings"
require_relative "status"

module Roundhouse
  # What roundhouse does while an app boots: load the tree before the app's code, and link after it.
  # Whatever goes wrong here means stock Rails and one log line, never a failed boot.
  class Boot
    # @rbs @problem: String?
    # @rbs @quiet: bool
    # @rbs @tree: Tree?
    # @rbs @templates: Array[Tree::Lowered]

    REBUILD = "To rebuild: bundle exec roundhouse build"
    EXECUTABLE = File.expand_path("../../exe/roundhouse", __dir__.to_s)

    attr_reader :linker #: Linker?

    #: () -> void
    def initialize
      @problem = "the app has not booted since roundhouse was required"
      @quiet = false
    end

    #: () -> void
    def load_tree
      @problem = reason_to_stay_out
      # Whoever asks for verification must hear that there is nothing to verify.
      @quiet = Settings.disabled? || (!@problem.nil? && !Settings.verifying?)
      return if @problem

      safely do
        require_relative "tree"
        settings = Settings.new(front_end.app)
        build if settings.build_at_boot?
        # A test environment with no tree of its own is no mistake.
        @quiet = !front_end.eager? && !Settings.verifying? && !Tree.exist?(settings.tree_directory)
        tree = Tree.open(settings.tree_directory, Tree.identity)

        require_relative "loader"
        require_relative "runtime"
        tree.load_sites
        Loader.install(%i[helper routes code].flat_map { |kind| tree.lowered(kind) }) { |name| settings.exclude?(name) }
        # Now, since builds may clear this tree away before the app has finished booting.
        @templates = tree.lowered(:template)
        @tree = tree
      end
    end

    #: () -> void
    def link
      tree = @tree
      safely { link_tree(tree) } if tree
      return if @quiet

      report = status
      front_end.log((report.problem || report.unlinked.any?) ? :warn : :info, "roundhouse: #{report}")
    end

    #: () -> Status
    def status
      Status.new(linked: linker&.linked || [], unlinked: linker&.unlinked || {}, problem: @problem)
    end

    private

    #: () -> untyped
    def front_end = FrontEnd.current

    #: () -> String?
    def reason_to_stay_out
      if Settings.disabled?
        "DISABLE_ROUNDHOUSE is set"
      elsif front_end.reloading?
        "code reloading is on"
      elsif front_end.in_task?
        "a rake task is running"
      elsif defined?(::Coverage) && ::Coverage.running?
        "coverage is being measured"
      end
    end

    # In a process of its own, since a build reflects on stock Rails.
    #: () -> void
    def build
      require "open3"
      command = [%w[RAILS_ENV RACK_ENV].to_h { |name| [name, front_end.environment] }, RbConfig.ruby, EXECUTABLE, "build", {chdir: front_end.root}] #: untyped
      output, result = Open3.capture2e(*command)
      raise Error, "the build failed: #{output.lines.first(2).join(" ").scrub.squeeze(" ").delete("\n")}" unless result.success?
    end

    #: (Tree) -> void
    def link_tree(tree)
      front_end.add_late_paths
      settings = Settings.new(front_end.app)
      linker = @linker = Linker.new(Runtime::PATHS, off: settings.switched_off(Runtime.names), verify_rate: settings.verify_rate)
      front_end.start(tree, @templates.reject { |file| settings.exclude?(file.name) }) { linker.link }
      HeapReserve.keep

      faults = tree.faults(Roots.new(front_end.app))
      @problem = "#{faults}, and those files run as written. #{REBUILD}" if faults
    end

    #: () { () -> void } -> void
    def safely
      yield
    rescue StandardError, ScriptError => error
      linker&.retire
      @linker = nil
      @problem = error.is_a?(Error) ? error.message : "#{error.class}: #{error.message.lines.first&.chomp}"
    end
  end
end
