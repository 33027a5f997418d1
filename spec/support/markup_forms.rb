# frozen_string_literal: true

require "support/lanes"

# A call to a markup helper is folded whole, folded with a hole, or left to the general path. Each must get every trap right.
module MarkupForms
  # Rails' own work on a name, an attribute or a link's options.
  STOCK = /TagBuilder#(boolean_)?tag_option\z|[#.]build_tag_values|#ensure_valid_html5_tag_name|#convert_options_to_data_attributes/
  # The helpers themselves, which a fold never enters. A button's token is still made by `tag`.
  HELPERS = /Helper#(link_to|button_to|content_tag)\z|TagBuilder#(tag_string|self_closing_tag_string)\z/

  module Examples
    # `call` has `VALUE` where the Ruby source `value` goes. `ways` names each form that is not lowered in its usual way.
    def it_writes(expected, call, value: nil, **ways)
      literal = call.sub("VALUE") { value }
      forms = {literal: "<%= #{literal} %>", general: "<%= self.#{literal} %>"}
      forms[:hole] = "<% value = #{value} %><%= #{call.sub("VALUE", "value")} %>" if value

      forms.each do |form, source|
        it "writes #{literal} (#{form})" do
          scene = scene(source)
          stock, lowered = scene.stock, scene.lowered

          expect(lowered.observed).to eq(stock.observed)
          expect(stock).to have_attributes(error: nil, body: expected)
          expect(way_taken(lowered.calls)).to eq(ways.fetch(form) { (form == :general) ? :specialised : :folded })
        end
      end
    end
  end

  def way_taken(calls)
    return :stock if calls.any?(STOCK)
    return :folded if calls.any?(/\ARoundhouse::Sites\./) && calls.none?(HELPERS)

    calls.any?(/\Aroundhouse:(tags|links|buttons)\z/) ? :specialised : :stock
  end
end

RSpec.configure do |config|
  config.include MarkupForms
  config.extend MarkupForms::Examples
end
