# frozen_string_literal: true

require_relative "escaping"

module Roundhouse
  module Runtime
    # `<%= value %>`: escapes straight into the output buffer, with no string in between.
    module Appends
      module OutputBuffer
        #: (untyped) -> untyped
        def concat(value)
          Appends.verify(value) if PATH.verifying?
          (PATH.active? && Native.append(@raw_buffer, value)) ? self : _roundhouse_stock_concat(value)
        end
        alias_method :<<, :concat
        alias_method :append=, :concat
      end

      PATH = Linker::FastPath.new(:appends) #: Linker::FastPath
      PATH.replaces "ActionView::OutputBuffer", with: OutputBuffer
      PATH.assumptions.skips "String", :<<
      Escaping.use_in(PATH)

      # On scratch buffers, since an append cannot be taken back.
      #: (untyped) -> void
      def self.verify(value)
        html = ::ActionView::OutputBuffer.new.raw_buffer
        PATH.verified(html) { (::ActionView::OutputBuffer.new << value).to_str } if PATH.active? && Native.append(html, value)
      end
    end
  end
end
