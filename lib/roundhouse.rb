# frozen_string_literal: true

require_relative "roundhouse/version"
