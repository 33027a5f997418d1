# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "../shared/table"

module Roundhouse
  module Runtime
    module Writes
      # Comparing the database's version with a literal, as an adapter does to see whether each INSERT may have RETURNING.
      module Versions
        module Version
          #: (untyped) -> Integer?
          def <=>(other)
            return __send__(:"_roundhouse_stock_<=>", other) unless PATH.active? && Strings.ascii?(other)

            numbers = NUMBERS.fetch(other) { other.split(".").map(&:to_i) }
            # Array#<=> would spend longer guarding against recursion than comparing.
            index = 0
            index += 1 while index < numbers.size && numbers[index].equal?(@version[index])
            (index < numbers.size && index < @version.size) ? @version[index] <=> numbers[index] : @version.size <=> numbers.size
          end
        end

        PATH = Linker::FastPath.new(:database_versions) #: Linker::FastPath
        PATH.replaces "ActiveRecord::ConnectionAdapters::AbstractAdapter::Version", with: Version

        NUMBERS = Table.new
      end
    end
  end
end
