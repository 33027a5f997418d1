# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "env"
require_relative "filter_verdicts"

module Roundhouse
  module Runtime
    module Requests
      # The filter that hides passwords from the log. Rails compiles it for each request, though it holds nothing of one.
      module ParameterFilters
        FILTER = "ActiveSupport::ParameterFilter"

        # A copy of one list of filters, and what Rails compiled from it.
        class Compiled
          attr_reader :list #: Array[untyped]
          attr_reader :filter #: untyped
          # Copies of the filter share this list of patterns.
          attr_reader :regexps #: untyped
          # Which keys it hides. Nil unless it goes by the key alone.
          attr_reader :verdicts #: FilterVerdicts?

          #: (Array[untyped], untyped) -> void
          def initialize(list, filter)
            @list, @filter, @regexps = list, filter, filter.instance_variable_get(:@regexps)
            by_key = %i[@no_filters @blocks].none? { |name| filter.instance_variable_get(name) }
            @verdicts = (FilterVerdicts.new(@regexps, filter.instance_variable_get(:@deep_regexps)) if by_key)
          end
        end

        module FilterParameters
          #: () -> String
          def filtered_path
            return @filtered_path if @filtered_path
            return _roundhouse_stock_filtered_path unless REQUEST.covers?(self) && @env["QUERY_STRING"].to_s.empty?

            @filtered_path = @env["SCRIPT_NAME"].to_s + @env["PATH_INFO"].to_s
          end

          private

          #: (untyped) -> untyped
          def parameter_filter_for(filters)
            return _roundhouse_stock_parameter_filter_for(filters) unless PATH.active? && filters.instance_of?(Array)

            ParameterFilters.compiled(filters) { _roundhouse_stock_parameter_filter_for(filters) }
          end

          # The log shows the query twice, and most have nothing to hide. Asking for the filter fixes it for the rest of the request,
          # and Rails asks only if there is a value.
          #: () -> String
          def filtered_query_string
            query = query_string if PATH.active?
            filter = parameter_filter if Strings.ascii?(query) && query.include?("=") && !query.include?(";")
            shown = Native.class_of(filter).equal?(::ActiveSupport::ParameterFilter) && filter._roundhouse_shows?(query)
            shown ? PATH.verified(query.dup) { _roundhouse_stock_filtered_query_string } : _roundhouse_stock_filtered_query_string
          end
        end

        module Filter
          # Whether a key is hidden is found once, for a filter that goes by the key alone.
          #: (untyped) -> untyped
          def filter(params)
            verdicts = ParameterFilters.verdicts_for(@regexps) if PATH.active?
            filtered = verdicts&.filter(params, @mask)
            PATH.verified(filtered) { _roundhouse_stock_filter(params) } || _roundhouse_stock_filter(params)
          end

          #: (String) -> bool
          def _roundhouse_shows?(query)
            verdicts = ParameterFilters.verdicts_for(@regexps) or return false
            query.split("&").all? { |pair| verdicts.shows?(pair[0, pair.index("=") || 0].to_s) }
          end
        end

        PATH = Linker::FastPath.new(:parameter_filters) #: Linker::FastPath
        PATH.assumptions.loads "ActionDispatch::Request"
        PATH.replaces "ActionDispatch::Http::FilterParameters", with: FilterParameters
        PATH.replaces FILTER, with: Filter
        PATH.assumptions.skips "ActiveSupport::HashWithIndifferentAccess", :initialize, :[]=, :convert_key, :convert_value
        PATH.assumptions.skips "#{FILTER}.", :new
        # A patch that kept something in the filter would carry it from one request to the next.
        PATH.assumptions.skips FILTER, :initialize, :compile_filters!, :filter, :filter_param, :call, :value_for_key
        PATH.on_change { @last = nil }

        REQUEST = Env.guard(PATH, {"Rack::Request::Helpers" => %i[path script_name path_info query_string]}) #: Linker::Guard

        # The list is compared each time: an app may add to it, or give one request another. Each request has its own copy of the filter.
        #: (Array[untyped]) { () -> untyped } -> untyped
        def self.compiled(filters)
          last = @last
          return last.filter.dup if last&.list&.eql?(filters)

          # Copied first, since another thread may add to it while the filter is compiled.
          listed = filters.map { |item| (String === item) ? item.dup : item }
          filter = yield
          @last = Compiled.new(listed, filter.dup) if listed.eql?(filters) && listed.all? { |item| fixed?(item) }
          filter
        end

        #: (untyped) -> FilterVerdicts?
        def self.verdicts_for(regexps)
          last = @last
          last.verdicts if last && last.regexps.equal?(regexps)
        end

        # Rails asks anything else for its `to_s`.
        #: (untyped) -> bool
        def self.fixed?(item) = Regexp === item || Proc === item || Native.plain?(item)
        private_class_method :fixed?
      end
    end
  end
end
