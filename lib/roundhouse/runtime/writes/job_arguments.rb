# frozen_string_literal: true

require_relative "../assets/global_ids"

module Roundhouse
  module Runtime
    module Writes
      # A job's arguments: a record is named without building and validating a URI, and a hash is walked without pairs.
      module JobArguments
        UNDERSCORE = "_".ord

        module Arguments
          private

          #: (untyped) -> Hash[String, untyped]
          def serialize_hash(hash)
            return _roundhouse_stock_serialize_hash(hash) unless Native.class_of(hash).equal?(Hash) && ARGUMENTS.covers?(self)

            serialized = {}
            hash.each_pair do |key, value|
              # Every reserved key begins with an underscore.
              name = (Symbol === key && key.name.getbyte(0) != UNDERSCORE) ? key.name : serialize_hash_key(key)
              serialized[name] = serialize_argument(value)
            end
            serialized
          end

          #: (untyped) -> Hash[String, String]
          def convert_to_global_id_hash(record)
            text = JobArguments.uri_of(record)
            found = {"_aj_globalid" => text} if text
            PATH.verified(found) { _roundhouse_stock_convert_to_global_id_hash(record) } || _roundhouse_stock_convert_to_global_id_hash(record)
          end
        end

        # Rails lists a hash's symbols in three passes before it walks the hash.
        module Walk
          #: (untyped) -> untyped
          def serialize_argument(argument)
            kind = Native.class_of(argument)
            return argument if (kind.equal?(String) || nil.equal?(argument)) && PATH.active?
            return _roundhouse_stock_serialize_argument(argument) unless kind.equal?(Hash) && WALKER.covers?(self)

            names, serialized = [], {}
            argument.keys.each do |key| # standard:disable Style/HashEachMethods -- YJIT cannot inline a block that C calls
              names << (name = key.name) if Symbol === key
              name = serialize_hash_key(key) if !name || name.getbyte(0) == UNDERSCORE
              serialized[name] = serialize_argument(argument[key])
            end
            serialized[Hash.ruby2_keywords_hash?(argument) ? "_aj_ruby2_keywords" : "_aj_symbol_keys"] = names
            serialized
          end
        end

        PATH = Linker::FastPath.new(:job_arguments) #: Linker::FastPath
        PATH.replaces "ActiveJob::Arguments", with: Arguments
        PATH.replaces "ActiveJob::Arguments", with: Walk if RailsVersion.jobs_share_symbol_names?
        PATH.assumptions.reads "ActiveJob::Arguments", :GLOBALID_KEY, :RESERVED_KEYS, :SYMBOL_KEYS_KEY, :RUBY2_KEYWORDS_KEY
        PATH.assumptions.include(GlobalIds::PATH.assumptions)

        ARGUMENTS = PATH.guard({"ActiveJob::Arguments" => %i[serialize_hash_key]}) #: Linker::Guard
        WALKER = PATH.guard({"ActiveJob::Arguments" => %i[serialize_hash serialize_hash_key]}) #: Linker::Guard
        RECORD = PATH.guard({"GlobalID::Identification" => %i[to_global_id]}) #: Linker::Guard
        PREFIXES = Native::Memo.new(Table::LIMIT)

        # Nil where only GlobalID can say.
        #: (untyped) -> String?
        def self.uri_of(record)
          return unless RECORD.covers?(record)

          app, model = ::GlobalID.app, record.class.name
          prefix = PREFIXES[app, model] || learn(app, model) or return
          id = record.id
          "#{prefix}#{id}" if Integer === id || Strings.ascii_match?(id, GlobalIds::PLAIN_ID)
        end

        #: (untyped, untyped) -> String?
        def self.learn(app, model)
          uri = GlobalIds.text(app, model, 0) if Strings.ascii_match?(app, GlobalIds::PLAIN_APP)
          PREFIXES[app, model] = uri.chop.freeze if uri
        end
        private_class_method :learn
      end
    end
  end
end
