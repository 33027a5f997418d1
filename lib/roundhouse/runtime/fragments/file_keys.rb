# frozen_string_literal: true

require "zlib"
require_relative "../sessions/form_escapes"

module Roundhouse
  module Runtime
    # The path of an entry in the file store, which is Rails' default cache. Ruby escapes the key with a regexp.
    module FileKeys
      STORE = "ActiveSupport::Cache::FileStore"

      module Store
        private

        #: (untyped, untyped) -> String
        def normalize_key(key, options)
          return _roundhouse_stock_normalize_key(key, options) unless PATH.active?

          FileKeys.path(cache_path, super)
        end
      end

      PATH = Linker::FastPath.new(:file_keys) #: Linker::FastPath
      PATH.replaces STORE, with: Store
      PATH.assumptions.reads STORE, :DIR_FORMATTER, :FILENAME_MAX_SIZE, :FILEPATH_MAX_SIZE
      Sessions::FormEscapes.use_in(PATH)

      #: (String, String) -> String
      def self.path(root, key)
        store = ::ActiveSupport::Cache::FileStore
        name = PATH.verified(Native.form_escape(key)) { ::URI.encode_www_form_component(key) } || ::URI.encode_www_form_component(key)
        name = ::ActiveSupport::Digest.hexdigest(key) if name.size > store::FILEPATH_MAX_SIZE
        sum = ::Zlib.adler32(name)
        longest = store::FILENAME_MAX_SIZE #: Integer
        parts = (name.size < longest) ? [name] : Array.new(name.size.ceildiv(longest)) { |index| name[index * longest, longest].to_s }
        File.join(root, format("%03X", sum & 0xFFF), format("%03X", (sum >> 12) & 0xFFF), *parts)
      end
    end
  end
end
