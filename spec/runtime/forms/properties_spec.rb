# frozen_string_literal: true

require "support/rendering"
require_relative "form_calls"

RSpec.describe "Generated calls to the form helpers" do
  include Rendering

  # FORM_SEED and FORM_CALLS make a longer search.
  let(:seed) { Integer(ENV.fetch("FORM_SEED", 1)) }
  let(:count) { Integer(ENV.fetch("FORM_CALLS", 300)) }
  let(:view) do
    controller = ArticlesController.new
    controller.set_request!(ActionDispatch::TestRequest.create)
    Class.new(controller.view_context_class) do
      def protect_against_forgery? = true

      def form_authenticity_token(form_options:) = "token".tap { @log << form_options.inspect }
    end.new(controller.lookup_context, {}, controller)
  end

  # What each call did, and whether it reached `slow_way`.
  def outcomes(calls, slow_way)
    slow = nil
    TracePoint.new(:call) { slow = true }.enable(target: slow_way) do
      calls.map do |call|
        slow = false
        [silence_warnings { FormCalls::Run.new(view).describe(call) }, slow]
      end
    end
  end

  helpers = ActionView::Helpers
  slow_ways = %i[text_field text_area check_box radio_button label select collection_select].index_with([helpers::Tags::Base, :initialize]).update(
    options_for_select: [helpers::FormOptionsHelper, :extract_selected_and_disabled],
    submit_tag: [helpers::FormTagHelper, :set_default_disable_with],
    form_tag: Roundhouse::RailsVersion.form_is_one_element? ? [helpers::OutputSafetyHelper, :safe_join] : [helpers::FormTagHelper, :form_tag_html]
  )

  slow_ways.each do |helper, (owner, name)|
    it "gives what Rails gives for #{helper}, and asks the object the same" do
      generator = FormCalls.new(seed)
      calls = Array.new(count) { generator.public_send(helper) }
      slow_way = owner.instance_method(name)
      stock, lowered = with_setting(ActionView::Base, :field_error_proc, FormCalls::ERROR_PROC) do
        [Roundhouse.stock { outcomes(calls, slow_way) }, outcomes(calls, slow_way)]
      end

      differences = calls.zip(stock.map(&:first), lowered.map(&:first)).reject { |_, expected, found| expected == found }
      expect(differences.first(3).map { |call, expected, found| "#{call}\n  stock:   #{expected}\n  lowered: #{found}" }.join("\n")).to eq("")
      expect(stock.count(&:last) - lowered.count(&:last)).to be > calls.size / 5
    end
  end

  it "raises no false alarm when every call is verified" do
    in_own_process do
      Roundhouse.boot.linker.retire
      linker = Roundhouse::Linker.new(Roundhouse::Runtime::PATHS, verify_rate: 1.0).tap(&:link)
      generator = FormCalls.new(seed)
      silence_warnings { slow_ways.each_key { |helper| count.times { FormCalls::Run.new(view).describe(generator.public_send(helper)) } } }

      expect(linker.linked).to include(:forms, :fields, :field_values, :labels, :selects, :select_options)
    end
  end
end
