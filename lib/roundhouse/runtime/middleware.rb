# frozen_string_literal: true

require_relative "../rails_version"
require_relative "middleware/etags"
require_relative "middleware/remote_ips"
require_relative "middleware/static_files"

module Roundhouse
  module Runtime
    add Middleware::Etags, Middleware::RemoteIps, Middleware::StaticFiles
  end
end
