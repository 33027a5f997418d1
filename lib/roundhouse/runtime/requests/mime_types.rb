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

        # Rails joins the type and its synonyms into a new list, and converts the other side again for each.
        module Type
          #: (untyped) -> bool
          def ==(other)
            usual = TYPE.covers?(self) && (Symbol === other || (::Mime::Type === other && TYPE.covers?(other)))
            return __send__(:"_roundhouse_stock_==", other) unless usual

            symbol = other.to_sym
            return true if @symbol == symbol

            text = (Symbol === other) ? other.name : other.to_s
            @string == text || @synonyms.any? { |synonym| synonym.to_s == text || synonym.to_sym == symbol }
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
