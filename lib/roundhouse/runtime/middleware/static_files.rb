# frozen_string_literal: true

require_relative "../shared/strings"

module Roundhouse
  module Runtime
    module Middleware
      # Tells in fewer steps that a request is for no file in public/. The disk is asked every time, and Rails serves whatever is there.
      module StaticFiles
        HANDLER = "ActionDispatch::FileHandler"
        # A header that Rack is sure to parse without an error.
        PLAIN_ENCODINGS = /\A\w++(?:, ?\w++)*+\z/ #: Regexp
        ENCODINGS = %w[br gzip identity].freeze
        SUFFIXES = ["", ".br", ".gz", ".html", ".html.br", ".html.gz"].freeze

        module FileHandler
          #: (untyped) -> untyped
          def attempt(env)
            verb, encodings = env["REQUEST_METHOD"], env["HTTP_ACCEPT_ENCODING"]
            return _roundhouse_stock_attempt(env) unless SEARCH.covers?(self)
            return unless verb == "GET" || verb == "HEAD"

            usual = encodings.nil? || Strings.ascii_match?(encodings, PLAIN_ENCODINGS)
            return _roundhouse_stock_attempt(env) unless usual && StaticFiles.absent?(@root, env["PATH_INFO"], @precompressed) { |type| compressible?(type) }

            # False stands for "no file", since a nil is never verified.
            PATH.verified(false) { _roundhouse_stock_attempt(env) || false } || nil
          end
        end

        PATH = Linker::FastPath.new(:static_files) #: Linker::FastPath
        PATH.assumptions.loads "ActionDispatch::Static"
        PATH.replaces HANDLER, with: FileHandler
        PATH.assumptions.reads HANDLER, :PRECOMPRESSED
        PATH.assumptions.skips "Rack::Request", :path_info, :request_method, :get?, :head?
        PATH.assumptions.skips "Rack::Utils.", :unescape_path, :valid_path?, :clean_path_info

        SEARCH = PATH.guard({
          HANDLER => %i[find_file each_candidate_filepath clean_path try_files try_precompressed_files each_precompressed_filepath file_readable?]
        }) #: Linker::Guard

        # Every file that Rails would try for a longer path lies in the folder that its first segment names.
        # The block says whether a type may have compressed copies.
        #: (String, untyped, untyped) { (String) -> untyped } -> bool
        def self.absent?(root, path, encodings)
          return false unless Native.plain_path?(path)

          slash = path.byteindex("/", 1)
          return !File.exist?("#{root}#{path.byteslice(0, slash)}") if slash
          return false unless encodings == ENCODINGS && ::ActionController::Base.default_static_extension == ".html"

          type = ::Rack::Mime.mime_type(File.extname(path), nil) if path.include?(".")
          return !File.exist?("#{root}#{path}") if type && !yield(type)

          SUFFIXES.none? { |suffix| File.exist?("#{root}#{path}#{suffix}") }
        end
      end
    end
  end
end
