# frozen_string_literal: true

require "support/lanes"

RSpec.describe "a deprecation raised below a fast path" do
  # As in a gem, whose frames Rails passes over when it looks for the caller.
  let(:record) do
    gem_file = "#{Gem.loaded_specs.fetch("activesupport").full_gem_path}/lib/old_record.rb"
    Class.new do
      class_eval <<~RUBY, gem_file, 1 # standard:disable Style/EvalWithLocation
        attr_reader :warning
        def to_param = (@warning = ActiveSupport::Deprecation.new.tap { |quiet| quiet.behavior = [] }.warn("old"); "1")
      RUBY
    end.new
  end

  it "names the template's line" do
    page = scene("\n<% article_path(@record) %><%= @record.warning[/\\w+\\.html\\.erb:\\d+/] %>", assigns: {record:})

    expect(page).to match_stock.with_body("\nshow.html.erb:2").fast(:urls)
  end
end
