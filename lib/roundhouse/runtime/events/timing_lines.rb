# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "../shared/table"

module Roundhouse
  module Runtime
    module Events
      # The timings in the lines `Rendered layout ...` and `Completed 200 OK ...`. Writing a float is most of their cost.
      module TimingLines
        TENTHS = Array.new(200) { |count| -"#{count / 10}.#{count % 10}" }.freeze #: Array[String]

        # Whole, since a controller's `_roundhouse_stock_log_process_action` is the one below.
        module Views
          #: (Hash[Symbol, untyped]) -> Array[String]
          def log_process_action(payload)
            time = payload[:view_runtime] or return []
            [TimingLines.usual?(time) ? "Views: #{TimingLines.tenths(time)}ms" : Kernel.format("Views: %.1fms", time.to_f)]
          end
        end

        module Queries
          #: (Hash[Symbol, untyped]) -> Array[String]
          def log_process_action(payload)
            time, count, cached = payload[:db_runtime], payload[:queries_count], payload[:cached_queries_count]
            return _roundhouse_stock_log_process_action(payload) unless TimingLines.usual?(time) && Integer === count && Integer === cached

            super << "ActiveRecord: #{TimingLines.tenths(time)}ms (#{count} #{"query".pluralize(count)}, #{cached} cached)"
          end
        end

        module Actions
          #: (untyped) -> untyped
          def process_action(event)
            payload, collecting = event.payload, event.gc_time
            status = payload[:status]
            return _roundhouse_stock_process_action(event) unless Integer === status && TimingLines.usual?(collecting) && !::Rails.env.development?

            info do
              parts = ::ActionController::Base.log_process_action(payload) << "GC: #{TimingLines.tenths(collecting)}ms"
              "Completed #{status} #{::Rack::Utils::HTTP_STATUS_CODES[status]} in #{event.duration.round}ms (#{parts.join(" | ")})"
            end
          end
        end

        module Layouts
          #: (untyped) -> untyped
          def render_layout(event)
            path, time, collecting = event.payload[:identifier], event.duration, event.gc_time
            usual = TimingLines.usual?(time) && TimingLines.usual?(collecting) && Strings.ascii?(path) && SUBSCRIBER.covers?(self)
            return _roundhouse_stock_render_layout(event) unless usual

            info do
              name = TimingLines.layout_name(path, rails_root) { from_rails_root(path) }
              "  Rendered layout #{name} (Duration: #{TimingLines.tenths(time)}ms | GC: #{TimingLines.tenths(collecting)}ms)"
            end
          end
        end

        PATH = Linker::FastPath.new(:timing_lines) #: Linker::FastPath
        PATH.assumptions.loads "ActionController::Base", "ActionView::Base"
        PATH.replaces "ActionController::Instrumentation::ClassMethods", with: Views
        PATH.replaces "ActiveRecord::Railties::ControllerRuntime::ClassMethods", with: Queries if Object.const_defined?("ActiveRecord::Railtie")
        PATH.replaces "ActionController::LogSubscriber", with: Actions
        PATH.replaces "ActionView::LogSubscriber", with: Layouts
        PATH.assumptions.reads "ActionView::LogSubscriber", :VIEWS_PATTERN
        PATH.on_change { @layouts = Native::Memo.new(Table::LIMIT) }

        SUBSCRIBER = PATH.guard({"ActionView::LogSubscriber::Utils" => %i[from_rails_root]}) #: Linker::Guard

        # `format` and `round` settle a tie differently, so a time that is close to one is left to them.
        #: (untyped) -> bool
        def self.usual?(milliseconds)
          return false unless Float === milliseconds && PATH.active?

          0.0.equal?(milliseconds) || (milliseconds > 0.0 && milliseconds < 1e9 && ((milliseconds * 10.0 % 1.0) - 0.5).abs > 1e-4)
        end

        #: (Float) -> String
        def self.tenths(milliseconds)
          count = (milliseconds * 10.0).round
          TENTHS[count] || "#{count / 10}.#{count % 10}"
        end

        #: (String, untyped) { () -> String } -> String
        def self.layout_name(path, root) = @layouts[path, root] || (@layouts[path, root] = yield)
      end
    end
  end
end
