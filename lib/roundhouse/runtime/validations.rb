# frozen_string_literal: true

require_relative "validations/error_lists"
require_relative "validations/lengths"
require_relative "validations/messages"
require_relative "validations/numbers"

module Roundhouse
  module Runtime
    add Validations::Lengths, Validations::Numbers, Validations::Messages, Validations::ErrorLists, needs: "ActiveModel"
  end
end
