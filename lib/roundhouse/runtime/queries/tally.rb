# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Queries
      # How this process has come by the SQL of its SELECTs. Threads may lose a count between them.
      # The statements that Rails caches itself, as for `Post.find(1)`, are written once and so count once.
      class Tally
        # From a plan, with no Arel tree built.
        attr_accessor :from_relation #: Integer
        # From a plan, after Rails built the tree.
        attr_accessor :from_tree #: Integer
        # The first run of a shape, from which its plan was made.
        attr_accessor :recorded #: Integer
        # By Rails' visitor, for want of a plan.
        attr_accessor :visited #: Integer

        #: () -> void
        def initialize = reset

        #: () -> void
        def reset
          @from_relation = @from_tree = @recorded = @visited = 0
        end

        #: () -> Float
        def planned_share = (from_relation + from_tree).fdiv([from_relation + from_tree + recorded + visited, 1].max)
      end

      TALLY = Tally.new
    end
  end
end
