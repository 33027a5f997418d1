# frozen_string_literal: true

module Roundhouse
  module Runtime
    # Keeps a deprecation's "called from" on the app's own line. Rails names the first frame outside
    # the folder of installed gems, which would otherwise be a site method, or roundhouse itself from `path:` or `git:`.
    module Deprecations
      LIBRARY = "#{File.expand_path("..", __dir__.to_s)}/".freeze #: String

      module Reporting
        private

        #: (String) -> bool
        def ignored_callstack?(path)
          Deprecations.own?(path) || _roundhouse_stock_ignored_callstack?(path)
        end
      end

      PATH = Linker::FastPath.new(:deprecations, passive: true) #: Linker::FastPath
      PATH.replaces "ActiveSupport::Deprecation::Reporting", with: Reporting

      #: (String) -> bool
      def self.own?(path) = path.start_with?(LIBRARY) || path == Roundhouse.const_source_location(:Sites, false)&.first
    end

    add Deprecations
  end
end
