# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Text
      # Two of Active Support's methods that every layer calls, and whose usual answer can be seen at a glance.
      # They work in any Ractor, so they do not ask `PATH`, which only the main one may read.
      module CoreExtensions
        SPACE = 32

        module StringMethods
          #: () -> bool
          def blank?
            first = getbyte(0) unless empty?
            (first && first > SPACE && ascii_only?) ? false : _roundhouse_stock_blank?
          end
        end

        module HashMethods
          #: () -> untyped
          def symbolize_keys! = (instance_of?(Hash) && !frozen? && keys.all?(Symbol)) ? self : _roundhouse_stock_symbolize_keys!
        end

        PATH = Linker::FastPath.new(:core_extensions) #: Linker::FastPath
        PATH.replaces "String", with: StringMethods
        PATH.replaces "Hash", with: HashMethods
        PATH.assumptions.reads "String", :BLANK_RE
        PATH.assumptions.skips "Hash", :keys, :transform_keys!
      end
    end
  end
end
