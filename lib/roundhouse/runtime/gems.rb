# frozen_string_literal: true

require_relative "gems/abilities"
require_relative "gems/deep_copies"
require_relative "gems/overrides"
require_relative "gems/tracing"

module Roundhouse
  module Runtime
    add Gems::Abilities, needs: "CanCan::Ability"
    add Gems::DeepCopies
    add Gems::Overrides, needs: "Deface::Override"
    add_after_boot Gems::Tracing, needs: Gems::Tracing::PATCH
  end
end
