# frozen_string_literal: true

require_relative "../shared/strings"

module Roundhouse
  module Runtime
    # Making a view's buffers, and reading them out.
    module Buffers
      NOTHING = ""
      # Rails makes this block anew for each view.
      BLANK_SECTION = proc { |sections, name| sections[name] = ::ActiveSupport::SafeBuffer.new } #: untyped

      module OutputBuffer
        #: (?untyped) -> void
        def initialize(text = NOTHING)
          internal = Encoding.default_internal
          usual = NOTHING.equal?(text) && (internal.nil? || internal.equal?(Encoding::UTF_8)) && PATH.active?
          usual ? @raw_buffer = +"" : _roundhouse_stock_initialize(text)
        end

        #: () -> untyped
        def to_s = (PATH.active? && Native.safe_copy(@raw_buffer)) || _roundhouse_stock_to_s
        alias_method :html_safe, :to_s
      end

      module OutputFlow
        #: () -> void
        def initialize
          PATH.active? ? @content = Hash.new(&BLANK_SECTION) : _roundhouse_stock_initialize
        end
      end

      PATH = Linker::FastPath.new(:buffers) #: Linker::FastPath
      PATH.replaces "ActionView::OutputBuffer", with: OutputBuffer
      PATH.replaces "ActionView::OutputFlow", with: OutputFlow
      PATH.on_change { Strings.register_safe_buffer }
      PATH.assumptions.tap do |assume|
        assume.skips "String", :html_safe, :encode!
        assume.skips "ActiveSupport::SafeBuffer", :initialize
      end
    end
  end
end
