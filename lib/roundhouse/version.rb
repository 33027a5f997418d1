# frozen_string_literal: true

module Roundhouse
  VERSION = "0.1.0"
end
