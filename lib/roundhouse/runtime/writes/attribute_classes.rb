# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Writes
      # Rails keeps the names of these classes private, and a fast path must name all that it assumes.
      module AttributeClasses
        FromDatabase = ::ActiveModel::Attribute.from_database(nil, nil, nil).class #: untyped
        FromUser = ::ActiveModel::Attribute.from_user(nil, nil, nil).class #: untyped
      end
    end
  end
end
