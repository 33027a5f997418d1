# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "env"

module Roundhouse
  module Runtime
    module Requests
      # The usual ways of asking for a format: by name in the URL, as a browser does, or with a plain list, as Turbo and API clients do.
      module Formats
        NEGOTIATION = "ActionDispatch::Http::MimeNegotiation"
        KEY = "action_dispatch.request.formats"
        PARAMETERS = "action_dispatch.request.parameters"

        module Request
          #: () -> Array[untyped]
          def formats
            return _roundhouse_stock_formats unless REQUEST.covers?(self)

            known = @env[KEY]
            return known if known || @env.key?(KEY)

            (found = _roundhouse_formats) ? @env[KEY] = found : _roundhouse_stock_formats
          end

          private

          # Parameters that are yet to be parsed may be malformed, so those are left to Rails.
          #: () -> Array[untyped]?
          def _roundhouse_formats
            parameters = @env[PARAMETERS] or return
            name = parameters[:format]
            return Formats.named(name) if name

            case Formats.client(@env)
            when :browser
              path = @env["action_dispatch.original_path"] || @env["PATH_INFO"]
              Formats.named(:html) if Strings.ascii?(path) && !path.include?(".")
            when :listing
              accepts.select { |type| type.symbol || type.ref == "*/*" } if use_accept_header
            end
          end
        end

        PATH = Linker::FastPath.new(:formats) #: Linker::FastPath
        PATH.replaces NEGOTIATION, with: Request
        PATH.assumptions.reads NEGOTIATION, :BROWSER_LIKE_ACCEPTS
        PATH.assumptions.skips "Mime::Type", :to_ary, :to_a

        REQUEST = Env.guard(PATH, {
          NEGOTIATION => %i[params_readable? use_accept_header valid_accept_header format_from_path_extension],
          "ActionDispatch::Http::Parameters" => %i[parameters],
          "ActionDispatch::Request" => %i[xhr? accept]
        }) #: Linker::Guard

        #: (untyped) -> Array[untyped]?
        def self.named(name)
          type = ::Mime[name] if String === name || Symbol === name
          [type] if type&.symbol
        end

        # Rails takes a list of types that includes `*/*` for a browser's, and passes over it.
        #: (Hash[String, untyped]) -> Symbol?
        def self.client(env)
          accept = env["HTTP_ACCEPT"]
          return if env["HTTP_X_REQUESTED_WITH"]
          return :browser if accept.nil?
          return unless Strings.ascii?(accept)
          return :browser if accept.include?(",*/*")

          :listing if accept == "*/*" || (accept.include?("/") && !accept.include?("*/*"))
        end
      end
    end
  end
end
