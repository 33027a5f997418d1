# frozen_string_literal: true

require_relative "json/builder_partials"
require_relative "json/encoder"
require_relative "json/jbuilder_keys"
require_relative "json/serialization"
require_relative "json/times"

module Roundhouse
  module Runtime
    add Json::Encoder, Json::Times
    add Json::Serialization, needs: "ActiveRecord"
    add Json::BuilderPartials, JbuilderKeys, needs: "JbuilderTemplate"
  end
end
