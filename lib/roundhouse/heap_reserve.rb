# frozen_string_literal: true

module Roundhouse
  # Keeps spare slots in the heap's two pools of large objects. Ruby forces a full collection whenever a pool has fewer than 2,000
  # free after a sweep, and it takes away a pool's empty pages. So a pool that requests barely use can cost a quarter of their time.
  module HeapReserve
    SLOT_SIZES = [320, 640].freeze #: Array[Integer]
    SLOTS = 3000
    # More than a string's header, so that its text fits in the slot.
    HEADER = 64
    # One string in so many stays alive, which is at least one in each page.
    STRIDE = 32

    #: () -> void
    def self.keep
      @kept ||= SLOT_SIZES.flat_map { |size| Array.new(SLOTS) { " " * (size - HEADER) }.each_slice(STRIDE).map(&:first) }
    end
  end
end
