# frozen_string_literal: true

require_relative "kind"

module Roundhouse
  module Runtime
    module Forms
      # `options_for_select`, in which every other list of options ends.
      module SelectOptions
        STEPS = %i[option_html_attributes option_text_and_value option_value_selected? extract_selected_and_disabled].freeze

        module FormOptionsHelper
          #: (untyped, ?untyped) -> untyped
          def options_for_select(choices, selected = nil)
            html = Native.options_for_select(choices, selected) if RECEIVER.covers?(self)
            PATH.verified(html) { _roundhouse_stock_options_for_select(choices, selected) } || _roundhouse_stock_options_for_select(choices, selected)
          end
        end

        PATH = Linker::FastPath.new(:select_options) #: Linker::FastPath
        PATH.replaces OPTIONS_HELPER, with: FormOptionsHelper
        Tags.use_in(PATH)
        PATH.assumptions.tap do |assume|
          assume.skips "Array.", :wrap
          assume.skips "Array", :extract_options!
          assume.skips "Hash", :symbolize_keys, :extractable_options?, :to_ary
          Escaping::SCALARS.each { |scalar| assume.skips scalar, :to_a, :to_ary }
          %w[Symbol Integer TrueClass FalseClass NilClass].each { |scalar| assume.skips scalar, :first }
          assume.skips "#{Tags::BUILDER}.", :define_element
          assume.expects("`tag.option` is Rails' own", watching: {Tags::BUILDER => [:option]}) do
            builder = Linker::Definition.resolve(Tags::BUILDER)
            builder.instance_method(:option).source_location&.first == builder.method(:define_element).source_location&.first
          end
        end

        # A view, or the `Tags::` object of a select.
        RECEIVER = PATH.guard(Tags::VIEW.guarded.merge(OPTIONS_HELPER => STEPS)) #: Linker::Guard
      end
    end
  end
end
