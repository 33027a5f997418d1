# frozen_string_literal: true

module Roundhouse
  # Names files by the app or gem that holds them, so that a tree stays valid wherever those lie.
  # `app/views/a.erb` is in the app, and `kaminari-core:app/views/a.erb` is in that gem.
  class Roots
    # @rbs @directories: Hash[String, String]
    # @rbs @innermost_first: Array[[String, String]]

    APP = ""

    #: (untyped) -> void
    def initialize(app)
      gems = Gem.loaded_specs.transform_values(&:full_gem_path)
      @directories = gems.merge(APP => app.root.to_s).transform_values { |directory| utf8("#{directory.chomp("/")}/") }
      # Gems may be vendored inside the app, and an app may be the dummy inside a gem.
      @innermost_first = @directories.sort_by { |root, directory| [-directory.size, root] }
    end

    #: (String) -> String?
    def name_of(path)
      path = utf8(path)
      root, directory = @innermost_first.find { |_, directory| path.start_with?(directory) }
      return unless root && directory

      [(root unless root == APP), path.delete_prefix(directory)].compact.join(":")
    end

    #: (String) -> String?
    def path_of(name)
      root = root_of(name)
      directory = @directories[root]
      directory && "#{directory}#{(root == APP) ? name : name.delete_prefix("#{root}:")}"
    end

    #: (String) -> String
    def root_of(name) = name[%r{\A([^/:]+):}, 1] || APP

    private

    # In the C locale Ruby gives paths no encoding, and they cannot be joined to the manifest's names.
    #: (String) -> String
    def utf8(path) = path.dup.force_encoding(Encoding::UTF_8)
  end
end
