# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Requests
      # Finding a type by its symbol and comparing two types, which is most of what `respond_to` does.
      module MimeTypes
        module Lookup
          #: (untyped) -> untyped
          def lookup_by_extension(extension)
            (Symbol === extension && PATH.active?) ? ::Mime::EXTENSION_LOOKUP[extension.name] : _roundhouse_stock_lookup_by_extension(extension)
          end
        end

        # Rails makes a list of the type and its synonyms, and compares each by text and by symbol.
        module Type
          #: (untyped) -> bool
          def ==(other)
            return true if (equal?(other) || (other && @symbol.equal?(other))) && TYPE.covers?(self)
            return __send__(:"_roundhouse_stock_==", other) unless ::Mime::ALL.equal?(other) && TYPE.covers?(self) && TYPE.covers?(other)

            @symbol.nil? || @string == "*/*" || @synonyms.include?("*/*")
          end
        end

        PATH = Linker::FastPath.new(:mime_types) #: Linker::FastPath
        PATH.assumptions.loads "ActionDispatch::Request"
        PATH.replaces "Mime::Type.", with: Lookup
        PATH.replaces "Mime::Type", with: Type

        TYPE = PATH.guard({"Mime::Type" => %i[to_s to_sym]}) #: Linker::Guard
      end
    end
  end
end
