# frozen_string_literal: true

require "support/app_copy"

RSpec.describe "the heap's reserve" do
  it "leaves a lowered app's pools of large objects enough free slots to need no full collection" do
    free = <<~RUBY
      GC.start
      pools = GC.stat_heap.values.select { |pool| pool[:slot_size] >= 320 }
      pools.map { |pool| pool[:heap_eden_slots] - pool[:total_allocated_objects] + pool[:total_freed_objects] }
    RUBY
    expect(AppCopy.built.copy.boot(free).value).to match [be >= 2000, be >= 2000]
  end
end
