# frozen_string_literal: true

require_relative "gems/abilities"
require_relative "gems/overrides"

module Roundhouse
  module Runtime
    add Gems::Abilities, needs: "CanCan::Ability"
    add Gems::Overrides, needs: "Deface::Override"
  end
end
