# frozen_string_literal: true

# The first line of a Roda app's config.ru. In a Rails app it does nothing: the railtie must load after Rails.
rackup = caller_locations&.filter_map(&:path)&.find { |path| path.end_with?(".ru") }
root = rackup ? File.dirname(File.realpath(rackup)) : Dir.pwd

unless defined?(Roundhouse::Railtie) || File.file?(File.join(root, "config/application.rb"))
  require "rack"
  require_relative "../roundhouse"
  require_relative "front_end/on_roda"

  Roundhouse::FrontEnd.choose(Roundhouse::FrontEnd::OnRoda.new(root)) if Roundhouse::FrontEnd.rails?
  Roundhouse::FrontEnd.current.set_up
end
