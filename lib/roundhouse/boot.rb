# frozen_string_literal: true

require_relative "settings"
require_relative "status"

module Roundhouse
  # What roundhouse does while an app boots: load the tree before the app's code, and link after it.
  # Whatever goes wrong here means stock Rails and one log line, never a failed boot.
  class Boot
    # @rbs @problem: String?
    # @rbs @quiet: bool
    # @rbs @tree: Tree?

    REBUILD = "To rebuild: bundle exec roundhouse build"
    EXECUTABLE = File.expand_path("../../exe/roundhouse", __dir__.to_s)

    attr_reader :linker #: Linker?

    #: () -> void
    def initialize
      @problem = "the app has not booted"
      @quiet = false
    end

    #: (untyped) -> void
    def load_tree(app)
      @problem = reason_to_stay_out(app.config)
      # Whoever asks for verification must hear that there is nothing to verify.
      @quiet = Settings.disabled? || (!@problem.nil? && !Settings.verifying?)
      return if @problem

      safely do
        require_relative "tree"
        settings = Settings.new(app)
        build(app) if settings.build_at_boot?
        # A test environment with no tree of its own is no mistake.
        @quiet = !app.config.eager_load && !Settings.verifying? && !Tree.exist?(settings.tree_directory)
        tree = Tree.open(settings.tree_directory, Tree.identity(app))

        require_relative "loader"
        require_relative "runtime"
        tree.load_sites
        Loader.install(tree.lowered(:helper)) { |name| settings.exclude?(name) }
        @tree = tree
      end
    end

    #: (untyped) -> void
    def link(app)
      tree = @tree
      safely { link_tree(app, tree) } if tree
      return if @quiet

      report = status
      ::Rails.logger&.public_send((report.problem || report.unlinked.any?) ? :warn : :info, "roundhouse: #{report}")
    end

    #: () -> Status
    def status
      Status.new(linked: linker&.linked || [], unlinked: linker&.unlinked || {}, problem: @problem)
    end

    private

    #: (untyped) -> String?
    def reason_to_stay_out(config)
      if Settings.disabled?
        "DISABLE_ROUNDHOUSE is set"
      elsif config.reloading_enabled?
        "code reloading is on"
      elsif defined?(::Rake.application) && ::Rake.application.top_level_tasks.any? && !config.rake_eager_load
        "a rake task is running"
      elsif defined?(::Coverage) && ::Coverage.running?
        "coverage is being measured"
      end
    end

    # In a process of its own, since a build reflects on stock Rails.
    #: (untyped) -> void
    def build(app)
      require "open3"
      output, result = Open3.capture2e({"RAILS_ENV" => ::Rails.env.to_s}, RbConfig.ruby, EXECUTABLE, "build", chdir: app.root.to_s)
      raise Error, "the build failed: #{output.lines.first(2).join(" ").scrub.squeeze(" ").delete("\n")}" unless result.success?
    end

    #: (untyped, Tree) -> void
    def link_tree(app, tree)
      settings = Settings.new(app)
      roots = Roots.new(app)
      linker = @linker = Linker.new(Runtime::PATHS, off: settings.switched_off(Runtime.names), verify_rate: settings.verify_rate)
      Runtime::Templates.use(tree.lowered(:template).reject { |file| settings.exclude?(file.name) })
      linker.link
      Runtime.warm_up(tree.preloads(roots)) if app.config.eager_load

      faults = tree.faults(roots)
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
