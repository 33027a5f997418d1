# frozen_string_literal: true

require_relative "../shared/table"
require_relative "job_arguments"

module Roundhouse
  module Runtime
    module Writes
      # The arguments in a job's log lines. Rails copies them with a GlobalID for each record, and inspects the copy.
      module JobLines
        TO_S = ::Kernel.instance_method(:to_s)
        ADDRESS = /(?<=#<GlobalID:)0x\h+/ #: Regexp

        module Subscriber
          private

          #: (untyped) -> String
          def args_info(job)
            return _roundhouse_stock_args_info(job) unless SUBSCRIBER.covers?(self)
            return "" unless job.class.log_arguments? && job.arguments.any?

            PATH.verified(JobLines.line(job.arguments)) { _roundhouse_stock_args_info(job) } || _roundhouse_stock_args_info(job)
          end
        end

        module Adapters
          #: (untyped) -> untyped
          def adapter_name(adapter)
            name = adapter.class.name if PATH.active? && !(Module === adapter) && !adapter.respond_to?(:queue_adapter_name)
            name ? ADAPTERS.fetch(name) { _roundhouse_stock_adapter_name(adapter) }.dup : _roundhouse_stock_adapter_name(adapter)
          end
        end

        PATH = Linker::FastPath.new(:job_lines) #: Linker::FastPath
        PATH.assumptions.loads "ActiveJob::Base"
        PATH.replaces "ActiveJob::LogSubscriber", with: Subscriber
        PATH.replaces "ActiveJob.", with: Adapters
        PATH.on_change { ADAPTERS.clear }
        PATH.verifies_by { |line| line.gsub(ADDRESS, "") }
        PATH.assumptions.include(GlobalIds::PATH.assumptions)
        PATH.assumptions.tap do |assume|
          %w[Hash Array Symbol String Integer NilClass TrueClass FalseClass GlobalID].each { |owner| assume.skips owner, :inspect }
          assume.skips "String", :demodulize
          assume.skips "ActiveSupport::Inflector.", :demodulize
          assume.expects("a GlobalID shows its URI, and nothing else", watching: {"URI::GID" => %i[inspect], "GlobalID" => %i[instance_variables_to_inspect]}) do
            ::GlobalID.new("gid://app/Model/1").inspect.sub(ADDRESS, "") == "#<GlobalID: @uri=#<URI::GID gid://app/Model/1>>"
          end
        end

        SUBSCRIBER = PATH.guard({"ActiveJob::LogSubscriber" => %i[format]}) #: Linker::Guard
        # Releases of Ruby write a key in different ways.
        LABELS = {key: 0}.inspect.start_with?("{key") #: bool
        ADAPTERS = Table.new
        # How a GlobalID's text begins, by its place in the line.
        OPENINGS = [] #: Array[String]
        LAST_PLACE = 2048

        # Nil if the arguments hold anything but plain data and records.
        #: (untyped) -> String?
        def self.line(arguments)
          pieces = Native.inspect_items(arguments, LABELS) or return
          line = " with arguments: #{pieces[0]}"
          index = -1
          while (index += 2) < pieces.size
            write(line, pieces[index]) or return
            line << pieces[index + 1]
          end
          line
        end

        #: (String, untyped) -> untyped
        def self.write(line, value)
          case value
          when String then write_text(line, value.inspect) if Native.class_of(value).equal?(String)
          when Hash, Array then nil
          when ::GlobalID::Identification then write_record(line, value)
          when Symbol, Integer, Float then write_text(line, value.inspect)
          end
        end

        # Inside a hash or an array, Ruby escapes a text that its default encoding cannot show.
        #: (String, String) -> untyped
        def self.write_text(line, text)
          line << text if text.ascii_only? || (text.encoding == Encoding::UTF_8 && (Encoding.default_internal || Encoding.default_external) == Encoding::UTF_8)
        end

        # Rails, too, rescues whatever `id` raises.
        #: (String, untyped) -> untyped
        def self.write_record(line, record)
          uri = JobArguments.uri_of(record) or return
          line << (OPENINGS[line.bytesize] || opening_at(line.bytesize)) << uri << ">>"
        rescue
          nil
        end

        # Rails shows the address of an object that it drops at once. This is the address of the text itself, so no two in a line are alike.
        #: (Integer) -> String
        def self.opening_at(place)
          opening = +"#<GlobalID:"
          opening << TO_S.bind_call(opening)[/0x\h+/].to_s << " @uri=#<URI::GID "
          (place <= LAST_PLACE) ? OPENINGS[place] = opening : opening
        end

        private_class_method :write, :write_text, :write_record, :opening_at
      end
    end
  end
end
