# frozen_string_literal: true

require_relative "../shared/strings"

module Roundhouse
  module Runtime
    module Controllers
      # `head` with no options. Rails writes a Content-Type with a charset, splits it, and writes it again without one.
      module Heads
        BODILESS = [*100..199, 204, 205, 304].to_set.freeze #: Set[Integer]
        BARE_TYPE = %r{\A[\w.+-]+/[\w.+-]+\z} #: Regexp

        module Head
          #: (untyped, ?untyped) -> untyped
          def head(status, options = nil)
            usual = options.nil? && (Symbol === status || Integer === status) && CONTROLLER.covers?(self) && RESPONSE.covers?(@_response)
            return _roundhouse_stock_head(status, options) if !usual || response_body || @_response.get_header("content-type")

            @_response.status = status
            Heads.give_type(@_response, formats) unless BODILESS.include?(@_response.status)
            self.response_body = ""
            true
          end
        end

        PATH = Linker::FastPath.new(:heads) #: Linker::FastPath
        PATH.assumptions.loads "ActionController::Base"
        PATH.replaces "ActionController::Head", with: Head
        PATH.assumptions.reads "ActionDispatch::Response", :CONTENT_TYPE_PARSER

        CONTROLLER = PATH.guard({
          "ActionController::Metal" => %i[response status= response_code media_type content_type=], "ActionController::Head" => %i[include_content?]
        }, generated: %i[response]) #: Linker::Guard
        RESPONSE = PATH.guard({
          "ActionDispatch::Response" => %i[media_type content_type= charset= parse_content_type parsed_content_type_header set_content_type]
        }) #: Linker::Guard

        #: (untyped, untyped) -> void
        def self.give_type(response, formats)
          type = (formats && ::Mime[formats.first]) || ::Mime[:html]
          text = type.to_s
          if Strings.ascii_match?(text, BARE_TYPE) && text.encoding == Encoding::UTF_8
            response.set_header(::ActionDispatch::Response::CONTENT_TYPE, text.dup)
          else
            response.content_type = type
            response.charset = false
          end
        end
      end
    end
  end
end
