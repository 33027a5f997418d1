# frozen_string_literal: true

require_relative "../assets/global_ids"

module Roundhouse
  module Runtime
    module Writes
      # A record among a job's arguments, named without building and validating a URI.
      module JobArguments
        module Arguments
          private

          #: (untyped) -> Hash[String, String]
          def convert_to_global_id_hash(record)
            app = ::GlobalID.app if RECORD.covers?(record)
            text = GlobalIds.text(app, record.class.name, record.id) if Strings.ascii_match?(app, GlobalIds::PLAIN_APP)
            found = {"_aj_globalid" => text} if text
            PATH.verified(found) { _roundhouse_stock_convert_to_global_id_hash(record) } || _roundhouse_stock_convert_to_global_id_hash(record)
          end
        end

        PATH = Linker::FastPath.new(:job_arguments) #: Linker::FastPath
        PATH.replaces "ActiveJob::Arguments", with: Arguments
        PATH.assumptions.reads "ActiveJob::Arguments", :GLOBALID_KEY
        PATH.assumptions.include(GlobalIds::PATH.assumptions)

        RECORD = PATH.guard({"GlobalID::Identification" => %i[to_global_id]}) #: Linker::Guard
      end
    end
  end
end
