# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Validations
      # What a form asks of a record's `errors`, once for the whole and twice for each field. There are nearly always none.
      module ErrorLists
        ERRORS = "ActiveModel::Errors"

        module Errors
          #: (untyped) -> untyped
          def [](attribute)
            none = SEARCH.covers?(self) && @errors.empty? && (Symbol === attribute || (String === attribute && Native.plain?(attribute)))
            none ? [] : __send__(:"_roundhouse_stock_[]", attribute)
          end

          #: (*untyped) ?{ (untyped) -> boolish } -> untyped
          def any?(*pattern, &block) = (pattern.empty? && !block && LIST.covers?(self)) ? @errors.any? : super

          #: (*untyped) ?{ (untyped) -> boolish } -> untyped
          def count(*item, &block) = (item.empty? && !block && LIST.covers?(self)) ? @errors.size : super
        end

        PATH = Linker::FastPath.new(:error_lists) #: Linker::FastPath
        PATH.replaces ERRORS, with: Errors
        PATH.assumptions.expects("`errors.each` is Rails' own", watching: {ERRORS => %i[each]}) do
          Linker::Definition.own(::ActiveModel::Errors, :each)&.source_location&.first&.end_with?("/active_model/errors.rb", "/forwardable.rb")
        end

        SEARCH = PATH.guard({ERRORS => %i[messages_for where normalize_arguments]}) #: Linker::Guard
        LIST = PATH.guard({ERRORS => %i[each]}, generated: %i[each], chains: %i[any? count].to_h { |name| [name, [ERRORS, "Enumerable"]] }) #: Linker::Guard
      end
    end
  end
end
