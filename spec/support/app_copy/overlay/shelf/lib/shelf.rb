# An engine outside the app, registered as Bundler would register a gem from a path.
Gem.loaded_specs["shelf"] = Gem::Specification.new("shelf", "1.0").tap { |spec| spec.full_gem_path = File.expand_path("..", __dir__) }

module Shelf
  class Engine < Rails::Engine
  end
end
