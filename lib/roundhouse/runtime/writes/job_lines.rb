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

            line = +" with arguments: "
            PATH.verified((line if JobLines.write_list(line, job.arguments))) { _roundhouse_stock_args_info(job) } || _roundhouse_stock_args_info(job)
          end
        end

        PATH = Linker::FastPath.new(:job_lines) #: Linker::FastPath
        PATH.assumptions.loads "ActiveJob::Base"
        PATH.replaces "ActiveJob::LogSubscriber", with: Subscriber
        PATH.verifies_by { |line| line.gsub(ADDRESS, "") }
        PATH.assumptions.include(GlobalIds::PATH.assumptions)
        PATH.assumptions.tap do |assume|
          %w[Hash Array Symbol GlobalID].each { |owner| assume.skips owner, :inspect }
          assume.expects("a GlobalID shows its URI, and nothing else", watching: {"URI::GID" => %i[inspect], "GlobalID" => %i[instance_variables_to_inspect]}) do
            ::GlobalID.new("gid://app/Model/1").inspect.sub(ADDRESS, "") == "#<GlobalID: @uri=#<URI::GID gid://app/Model/1>>"
          end
        end

        SUBSCRIBER = PATH.guard({"ActiveJob::LogSubscriber" => %i[format]}) #: Linker::Guard
        LABELS = Table.new

        # Each of these appends to the line, or is falsy if it meets anything but plain data and records.
        #: (String, untyped) -> untyped
        def self.write_list(line, items)
          start = line.bytesize
          Native.class_of(items).equal?(Array) && items.all? { |item| write((line.bytesize == start) ? line : line << ", ", item) }
        end

        #: (String, untyped) -> untyped
        def self.write(line, value)
          case value
          when Symbol, String, Integer, Float, true, false, nil then write_scalar(line, value)
          when Hash then write_pairs(line << "{", value) && line << "}"
          when Array then write_list(line << "[", value) && line << "]"
          when ::GlobalID::Identification then write_record(line, value)
          end
        end

        # Inside a hash or an array, Ruby escapes a text that its default encoding cannot show.
        #: (String, untyped) -> untyped
        def self.write_scalar(line, value)
          text = value.inspect unless String === value && !Native.class_of(value).equal?(String)
          line << text if text && (text.ascii_only? || (text.encoding == Encoding::UTF_8 && (Encoding.default_internal || Encoding.default_external) == Encoding::UTF_8))
        end

        #: (String, untyped) -> untyped
        def self.write_pairs(line, hash)
          start = line.bytesize
          Native.class_of(hash).equal?(Hash) && !hash.any? do |key, value|
            label = label_of(key) or next true

            line << ", " unless line.bytesize == start
            !write(line << label, value)
          end
        end

        # Ruby is asked, since its releases write a key in different ways.
        #: (untyped) -> String?
        def self.label_of(key) = (LABELS.fetch(key) { {key => 0}.inspect[1..-3] if key.name.ascii_only? } if Symbol === key)

        # The address is that of a GlobalID which is as short-lived as Rails' own. Rails, too, rescues whatever `id` raises.
        #: (String, untyped) -> untyped
        def self.write_record(line, record)
          uri = JobArguments.uri_of(record) or return
          line << TO_S.bind_call(::GlobalID.allocate).chop << " @uri=#<URI::GID " << uri << ">>"
        rescue
          nil
        end

        private_class_method :write, :write_scalar, :write_pairs, :label_of, :write_record
      end
    end
  end
end
