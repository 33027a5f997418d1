# frozen_string_literal: true

require_relative "validations/error_lists"
require_relative "validations/messages"
require_relative "validations/numbers"
require_relative "validations/validators"

module Roundhouse
  module Runtime
    add Validations::Validators, Validations::Numbers, Validations::Messages, Validations::ErrorLists, needs: "ActiveModel"
  end
end
