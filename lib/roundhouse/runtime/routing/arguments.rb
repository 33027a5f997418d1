# frozen_string_literal: true

module Roundhouse
  module Runtime
    # Gives a named route's positional arguments the names of its segments.
    module Arguments
      # Adds the arguments and the options to `merged`. False, with nothing changed, where Rails would pass over
      # some segments: when there are too few or too many arguments, or an option names one of theirs.
      #: (Array[untyped], untyped, Array[Symbol], Hash[untyped, untyped]) -> bool
      def self.place(arguments, options, segments, merged)
        count = arguments.size
        enough = (segments.last == :format) ? segments.size - 1 : segments.size
        return false unless count == 0 || count.between?(enough, segments.size)
        return false unless options.nil? || options.instance_of?(Hash)

        index = -1
        while options && (index += 1) < count
          return false if options.key?(segments[index])
        end
        index = -1
        merged[segments[index]] = arguments[index] while (index += 1) < count
        merged.merge!(options) if options
        true
      end
    end
  end
end
