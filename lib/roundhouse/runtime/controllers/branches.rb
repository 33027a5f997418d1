# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Controllers
      # `respond_to`, where the block has a branch for the format that the client wants most. Its collector is Rails' own.
      module Branches
        COLLECTOR = "ActionController::MimeResponds::Collector"

        module Controller
          #: (*untyped) ?{ (untyped) -> void } -> untyped
          def respond_to(*types, &)
            return _roundhouse_stock_respond_to(*types, &) unless types.empty? && block_given? && PATH.active?

            collector = ::ActionController::MimeResponds::Collector.new(types, request.variant)
            yield collector
            branch = collector._roundhouse_first_choice(request) if BRANCHES.covers?(collector)
            type = branch ? collector.format : collector.negotiate_format(request)
            raise ::ActionController::UnknownFormat unless type

            written = media_type
            raise ::ActionController::RespondToMismatchError if written && written != type

            _process_format(type)
            _set_rendered_content_type(type) if branch || !collector.any_response?
            branch ||= collector.response
            branch.call if branch
          end
        end

        module Collector
          # Nil unless that format has a block of its own, which takes no variant.
          #: (untyped) -> Proc?
          def _roundhouse_first_choice(request)
            wanted = request.formats.first if REQUEST.covers?(request)
            branch = @responses[wanted] if wanted&.symbol && wanted != ::Mime::ALL
            return unless Proc === branch && branch.arity == 0

            @format = wanted
            branch
          end
        end

        PATH = Linker::FastPath.new(:respond_to) #: Linker::FastPath
        PATH.assumptions.loads "ActionController::Base"
        PATH.replaces "ActionController::MimeResponds", with: Controller
        PATH.replaces COLLECTOR, with: Collector

        BRANCHES = PATH.guard({COLLECTOR => %i[negotiate_format any_response? response format]}) #: Linker::Guard
        REQUEST = PATH.guard({"ActionDispatch::Http::MimeNegotiation" => %i[negotiate_mime]}) #: Linker::Guard
      end
    end
  end
end
