# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Gems
      # `deep_dup` of an array that holds nothing but nil, as Sentry's buffer of breadcrumbs does twice in every request.
      # It works in any Ractor, so it does not ask `PATH`, which only the main one may read.
      module DeepCopies
        module ArrayMethods
          #: () -> Array[untyped]
          def deep_dup = (instance_of?(Array) && none?) ? first(size) : _roundhouse_stock_deep_dup
        end

        PATH = Linker::FastPath.new(:deep_copies) #: Linker::FastPath
        PATH.replaces "Array", with: ArrayMethods
        %w[NilClass FalseClass].each { |owner| PATH.assumptions.skips owner, :deep_dup, :duplicable?, :dup }
      end
    end
  end
end
