# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Requests
      # The filter that hides passwords from the log. Rails compiles it for each request, though it holds nothing of one.
      module ParameterFilters
        FILTER = "ActiveSupport::ParameterFilter"

        module FilterParameters
          private

          #: (untyped) -> untyped
          def parameter_filter_for(filters)
            return _roundhouse_stock_parameter_filter_for(filters) unless PATH.active? && filters.instance_of?(Array)

            ParameterFilters.compiled(filters) { _roundhouse_stock_parameter_filter_for(filters) }
          end
        end

        PATH = Linker::FastPath.new(:parameter_filters) #: Linker::FastPath
        # First, since only loading the class loads the module.
        PATH.assumptions.replaces "ActionDispatch::Request", :parameter_filter_for
        PATH.replaces "ActionDispatch::Http::FilterParameters", with: FilterParameters
        PATH.assumptions.skips "#{FILTER}.", :new
        # A patch that kept something in the filter would carry it from one request to the next.
        PATH.assumptions.skips FILTER, :initialize, :compile_filters!, :filter, :filter_param, :call, :value_for_key
        PATH.on_change { @last = nil }

        # The list is compared each time: an app may add to it, or give one request another. Each request has its own copy of the filter.
        #: (Array[untyped]) { () -> untyped } -> untyped
        def self.compiled(filters)
          known, filter = @last
          return filter.dup if known.eql?(filters)

          filter = yield
          @last = [filters.map { |item| (String === item) ? item.dup : item }, filter.dup] if filters.all? { |item| fixed?(item) }
          filter
        end

        # Rails asks anything else for its `to_s`.
        #: (untyped) -> bool
        def self.fixed?(item) = Regexp === item || Proc === item || Native.plain?(item)
        private_class_method :fixed?
      end
    end
  end
end
