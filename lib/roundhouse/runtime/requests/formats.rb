# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "env"

module Roundhouse
  module Runtime
    module Requests
      # Negotiation where the Accept header has no say: the URL names a format, or a browser asks for a page.
      module Formats
        NEGOTIATION = "ActionDispatch::Http::MimeNegotiation"
        KEY = "action_dispatch.request.formats"
        PARAMETERS = "action_dispatch.request.parameters"
        # Alone, it falls back to HTML.
        SCRIPT = %i[js].freeze #: Array[Symbol]

        module Request
          #: () -> Array[untyped]
          def formats
            return _roundhouse_stock_formats unless REQUEST.covers?(self)

            @env.fetch(KEY) do
              type = Formats.sole_type(@env)
              type&.symbol ? @env[KEY] = [type] : _roundhouse_stock_formats
            end
          end

          #: () -> untyped
          def should_apply_vary_header?
            parameters = @env[PARAMETERS] if REQUEST.covers?(self)
            (parameters && (parameters[:format] || Formats.browser?(@env))) ? false : _roundhouse_stock_should_apply_vary_header?
          end
        end

        # A controller sets these for each request, and again for each `respond_to` and template.
        module LookupContext
          #: (untyped) -> void
          def formats=(formats)
            distinct = formats.uniq if formats.instance_of?(Array) && LOOKUP.covers?(self)
            if distinct && !distinct.empty? && distinct != SCRIPT && ::ActionView::Template::Types.valid_symbols?(distinct)
              _set_detail(:formats, distinct) unless distinct == @details[:formats]
            else
              __send__(:_roundhouse_stock_formats=, formats)
            end
          end
        end

        PATH = Linker::FastPath.new(:formats) #: Linker::FastPath
        PATH.replaces NEGOTIATION, with: Request
        PATH.replaces "ActionView::LookupContext", with: LookupContext
        PATH.assumptions.reads NEGOTIATION, :BROWSER_LIKE_ACCEPTS
        PATH.assumptions.skips "Mime::Type", :to_ary, :to_a

        REQUEST = Env.guard(PATH, {
          NEGOTIATION => %i[params_readable? valid_accept_header use_accept_header format_from_path_extension],
          "ActionDispatch::Http::Parameters" => %i[parameters],
          "ActionDispatch::Request" => %i[xhr? accept]
        }) #: Linker::Guard
        LOOKUP = PATH.guard({}, chains: {"formats=": %w[ActionView::LookupContext ActionView::LookupContext::Accessors]}) #: Linker::Guard

        # Parameters that are yet to be parsed may be malformed, so those are left to Rails.
        #: (Hash[String, untyped]) -> untyped
        def self.sole_type(env)
          parameters = env[PARAMETERS] or return
          format = parameters[:format]
          return (::Mime[format] if String === format || Symbol === format) if format

          path = env["action_dispatch.original_path"] || env["PATH_INFO"]
          ::Mime[:html] if browser?(env) && Strings.ascii?(path) && !path.include?(".")
        end

        # Rails passes over a list of types that includes `*/*`.
        #: (Hash[String, untyped]) -> bool
        def self.browser?(env)
          accept = env["HTTP_ACCEPT"]
          env["HTTP_X_REQUESTED_WITH"].nil? && (accept.nil? || (Strings.ascii?(accept) && accept.include?(",*/*")))
        end
      end
    end
  end
end
