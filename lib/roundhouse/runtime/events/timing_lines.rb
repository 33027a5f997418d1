# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "../shared/table"
require_relative "broadcasts"

module Roundhouse
  module Runtime
    module Events
      # The timings in the lines `Rendered layout ...` and `Completed 200 OK ...`. Writing a float is most of their cost.
      module TimingLines
        VIEWS = "ActionController::Instrumentation::ClassMethods"
        QUERIES = "ActiveRecord::Railties::ControllerRuntime::ClassMethods"
        RECORDS = Object.const_defined?("ActiveRecord::Railtie") #: bool
        TENTHS = Array.new(200) { |count| -"#{count / 10}.#{count % 10}" }.freeze #: Array[String]

        # Whole, since a controller's `_roundhouse_stock_log_process_action` is the one below.
        module Views
          #: (Hash[Symbol, untyped]) -> Array[String]
          def log_process_action(payload)
            time = payload[:view_runtime] or return []
            text = TimingLines.tenths(time) if PATH.active?
            [text ? "Views: #{text}ms" : Kernel.format("Views: %.1fms", time.to_f)]
          end
        end

        module Queries
          #: (Hash[Symbol, untyped]) -> Array[String]
          def log_process_action(payload)
            text = TimingLines.queries(payload) if PATH.active?
            text ? super << text : _roundhouse_stock_log_process_action(payload)
          end
        end

        module Actions
          #: (untyped) -> untyped
          def process_action(event) = TimingLines.tell(Completed, self, event) || _roundhouse_stock_process_action(event)
        end

        module Layouts
          #: (untyped) -> untyped
          def render_layout(event) = TimingLines.tell(Layout, self, event) || _roundhouse_stock_render_layout(event)
        end

        module Completed
          #: (untyped, untyped, Hash[Symbol, untyped], Float, Float) -> boolish
          def self.write(writer, subscriber, payload, duration, gc_time)
            status, collecting = payload[:status], TimingLines.tenths(gc_time)
            return unless Integer === status && collecting && SUBSCRIBER.covers?(subscriber) && !::Rails.env.development?

            writer._roundhouse_write("Completed #{status} #{::Rack::Utils::HTTP_STATUS_CODES[status]} in #{duration.round}ms (#{parts(payload)}GC: #{collecting}ms)")
          end

          # The times ahead of the collector's, each with its separator.
          #: (Hash[Symbol, untyped]) -> String
          def self.parts(payload)
            time = payload[:view_runtime]
            views = TimingLines.tenths(time)
            queries = TimingLines.queries(payload) if (views || !time) && CONTROLLER&.covers?(::ActionController::Base)
            return views ? "Views: #{views}ms | #{queries} | " : "#{queries} | " if queries

            (::ActionController::Base.log_process_action(payload) << "").join(" | ")
          end
        end

        module Layout
          #: (untyped, untyped, Hash[Symbol, untyped], Float, Float) -> boolish
          def self.write(writer, subscriber, payload, duration, gc_time)
            path, time, collecting = payload[:identifier], TimingLines.tenths(duration), TimingLines.tenths(gc_time)
            return unless time && collecting && Strings.ascii?(path) && VIEW_SUBSCRIBER.covers?(subscriber)

            name = TimingLines.layout_name(path, subscriber.__send__(:rails_root)) { subscriber.__send__(:from_rails_root, path) }
            writer._roundhouse_write("  Rendered layout #{name} (Duration: #{time}ms | GC: #{collecting}ms)")
          end
        end

        PATH = Linker::FastPath.new(:timing_lines) #: Linker::FastPath
        PATH.assumptions.loads "ActionController::Base", "ActionView::Base"
        PATH.replaces VIEWS, with: Views
        PATH.replaces QUERIES, with: Queries if RECORDS
        PATH.replaces "ActionController::LogSubscriber", with: Actions
        PATH.replaces "ActionView::LogSubscriber", with: Layouts
        PATH.assumptions.reads "ActionView::LogSubscriber", :VIEWS_PATTERN
        PATH.on_change { @layouts = Native::Memo.new(Table::LIMIT) }

        SUBSCRIBER = PATH.guard({"ActiveSupport::LogSubscriber" => %i[info]}) #: Linker::Guard
        VIEW_SUBSCRIBER = PATH.guard({**SUBSCRIBER.guarded, "ActionView::LogSubscriber::Utils" => %i[from_rails_root]}) #: Linker::Guard
        CONTROLLER = (PATH.guard({}, chains: {log_process_action: [QUERIES, VIEWS]}) if RECORDS) #: Linker::Guard?

        # For an event that Rails has made, because someone else listens too.
        #: (untyped, untyped, untyped) -> boolish
        def self.tell(line, subscriber, event)
          writer = Broadcasts.speaking(subscriber.__send__(:logger)) if PATH.active?
          writer && line.write(writer, subscriber, event.payload, event.duration, event.gc_time)
        end

        # Nil for a time that is close to a tie, since `format` and `round` settle those differently.
        #: (untyped) -> String?
        def self.tenths(milliseconds)
          return unless Float === milliseconds
          return "0.0" if 0.0.equal?(milliseconds)
          return unless milliseconds > 0.0 && milliseconds < 1e9

          exact = milliseconds * 10.0
          count = (exact + 0.5).to_i
          error = exact - count
          TENTHS[count] || "#{count / 10}.#{count % 10}" if error > -0.4999 && error < 0.4999
        end

        #: (Hash[Symbol, untyped]) -> String?
        def self.queries(payload)
          time, count, cached = tenths(payload[:db_runtime]), payload[:queries_count], payload[:cached_queries_count]
          "ActiveRecord: #{time}ms (#{count} #{"query".pluralize(count)}, #{cached} cached)" if time && Integer === count && Integer === cached
        end

        #: (String, untyped) { () -> String } -> String
        def self.layout_name(path, root) = @layouts[path, root] || (@layouts[path, root] = yield)
      end
    end
  end
end
