# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "../shared/table"

module Roundhouse
  module Runtime
    module Requests
      # `allow_browser`. Its verdict depends on the User-Agent and the minimum versions alone, so Rails reaches it once for each pair.
      module BrowserChecks
        BLOCKER = "ActionController::AllowBrowser::BrowserBlocker"
        # Distinct lists of minimum versions. An app has a few, unless it makes one for each request.
        LIMIT = 16
        PARSING = %i[parse extend extend? browser version bot? <=> to_s].freeze

        module BrowserBlocker
          #: () -> boolish
          def blocked?
            agent = request.user_agent if CHECK.covers?(self)
            verdicts = BrowserChecks.verdicts_for(versions) if Strings.ascii?(agent) && agent.present?
            return _roundhouse_stock_blocked? unless verdicts

            known = verdicts[agent]
            known.nil? ? verdicts.store(agent, _roundhouse_stock_blocked?) : PATH.verified(known) { _roundhouse_stock_blocked? }
          end
        end

        module Controller
          private

          # Rails requires the parser on every request.
          #: (versions: untyped, block: untyped) -> untyped
          def allow_browser(versions:, block:)
            _roundhouse_stock_allow_browser(versions:, block:) unless BrowserChecks.admitted?(request, versions)
          end
        end

        PATH = Linker::FastPath.new(:browser_checks) #: Linker::FastPath
        PATH.replaces BLOCKER, with: BrowserBlocker
        PATH.replaces "ActionController::AllowBrowser", with: Controller
        PATH.assumptions.skips "#{BLOCKER}.", :new
        PATH.assumptions.skips BLOCKER, :initialize, :blocked?, :request, :versions
        PATH.on_change { forget }

        CHECK = PATH.guard({
          BLOCKER => %i[parsed_user_agent user_agent_version_reported? unsupported_browser? version_guarded_browser? bot?
            version_below_minimum_required? minimum_browser_version_for_browser expanded_versions normalized_browser_name]
        }) #: Linker::Guard

        # Whether Rails has let this agent in before.
        #: (untyped, untyped) -> bool
        def self.admitted?(request, versions)
          return false if @editions.empty? || PATH.verifying? || !CHECK.covers?(@specimen ||= ::ActionController::AllowBrowser::BrowserBlocker.allocate)

          agent = request.user_agent
          Strings.ascii?(agent) && false.equal?(verdicts_for(versions)&.[](agent))
        end

        # The minimums are the app's own hash, so they are compared with a copy each time.
        #: (untyped) -> Table?
        def self.verdicts_for(versions)
          minimums = ::ActionController::AllowBrowser::BrowserBlocker::SETS[versions] || versions
          return unless minimums.instance_of?(Hash) && minimums.default_proc.nil? && minimums.default.nil?

          editions = @editions
          copy, verdicts = editions[minimums]
          return verdicts if copy&.eql?(minimums)
          return unless editions.size < LIMIT && minimums.values.all? { |value| plain?(value) }

          (editions[minimums] = [minimums.deep_dup, (Table.new if parser_unpatched?)]).last
        end

        #: () -> void
        def self.forget
          @editions = {}.compare_by_identity
        end

        #: (untyped) -> bool
        def self.plain?(version) = Float === version || Native.plain?(version)

        # Rails loads the parser at the first check, since an app may have a `UserAgent` of its own. So it cannot be assumed at link.
        #: () -> bool
        def self.parser_unpatched?
          parser = Object.const_get(:UserAgent)
          home = parser.const_source_location(:MATCHER)&.first&.delete_suffix(".rb") or return false
          owners = [parser.singleton_class, parser::Version, parser::Browsers.singleton_class, parser::Browsers::Base]
          parser::Browsers::ALL.each { |browser| owners.push(browser, browser.singleton_class) }
          owners.each { |owner| Linker::Watcher.watch(owner, PARSING) }
          files = owners.product(PARSING).filter_map { |owner, name| Linker::Definition.reached(owner, name)&.source_location&.first }
          files.all? { |file| file.start_with?("#{home}.rb", "#{home}/", "<internal:") }
        end

        private_class_method :plain?, :parser_unpatched?

        forget
      end
    end
  end
end
