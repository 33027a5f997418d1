# frozen_string_literal: true

require "json"
require_relative "error"
require_relative "extension"
require_relative "roots"
require_relative "version"

module Roundhouse
  # A published build, checked as it is read.
  #
  #   current            the digest of the manifest, which is also the name of its folder
  #   DIGEST/manifest.json
  #   DIGEST/sites.rb
  #   DIGEST/lowered/…   each source in which a call was folded
  class Tree
    # @rbs @folder: String
    # @rbs @manifest: Hash[String, untyped]
    # @rbs @damaged: Array[String]

    # Raise it whenever the manifest, or what emitted Ruby expects of the runtime, changes.
    FORMAT = 3
    POINTER = "current"
    MANIFEST = "manifest.json"
    SITES = "sites.rb"

    class Unusable < Error
    end

    # `key` is the digest of the Ruby that `ruby` stands in for.
    class Lowered
      attr_reader :name #: String
      attr_reader :key #: String
      attr_reader :ruby #: String
      attr_reader :shadowing #: Array[String]

      #: (name: String, key: String, ruby: String, shadowing: Array[String]) -> void
      def initialize(name:, key:, ruby:, shadowing:)
        @name, @key, @ruby, @shadowing = name, key, ruby, shadowing
      end
    end

    # A tree made under any other identity is refused whole.
    #: () -> Hash[String, untyped]
    def self.identity
      {"format" => FORMAT, "roundhouse" => VERSION, **FrontEnd.current.identity, "environment" => FrontEnd.current.environment}
    end

    #: (String) -> String
    def self.lowered_path(name) = File.join("lowered", "#{name.sub(%r{\A([^/:]+):}, 'gems/\1/').delete_suffix(".rb")}.rb")

    # Empty for a file that cannot be read, such as a link to nowhere.
    #: (String) -> String
    def self.input_digest(path)
      Native.digest(File.binread(path))
    rescue SystemCallError
      ""
    end

    #: (String) -> bool
    def self.exist?(directory) = File.exist?(File.join(directory, POINTER))

    #: (String, Hash[String, untyped]) -> Tree
    def self.open(directory, identity)
      raise Unusable, "there is no lowered tree in #{directory}. To build one: bundle exec roundhouse build" unless exist?(directory)

      new(directory, File.binread(File.join(directory, POINTER)).strip).tap { |tree| tree.check_identity(identity) }
    rescue SystemCallError => error
      raise Unusable, "the lowered tree cannot be read (#{error.message}). #{Boot::REBUILD}"
    end

    attr_reader :digest #: String

    #: (String, String) -> void
    def initialize(directory, digest)
      @digest = digest
      @folder = File.join(directory, digest[/\A\h+\z/].to_s)
      @manifest = JSON.parse(read(MANIFEST, digest) || damaged!(MANIFEST))
      @damaged = []
    end

    #: (Hash[String, untyped]) -> void
    def check_identity(expected)
      built = @manifest["identity"] || {}
      key, value = expected.find { |key, value| built[key] != value }
      raise Unusable, "the lowered tree was built for #{key} #{built[key]}, and this is #{value}. #{Boot::REBUILD}" if key
    end

    #: () -> void
    def load_sites
      RubyVM::InstructionSequence.compile(sites, File.join(@folder, SITES)).eval
    end

    #: () -> String
    def sites = read(SITES, @manifest["sites"]) || damaged!(SITES)

    # Read whole at boot, so that a later build cannot change what a running server sees.
    #: (Symbol) -> Array[Lowered]
    def lowered(kind)
      sources.filter_map do |name, source|
        next unless source["kind"] == kind.name && source["output"]

        ruby = read(Tree.lowered_path(name), source["output"])
        @damaged |= [name] unless ruby
        ruby && Lowered.new(name:, key: source["key"], ruby:, shadowing: source["shadowing"])
      end
    end

    # The path of each template, with the sets of locals to compile it for.
    #: (Roots) -> Hash[String, Array[Array[String]]]
    def preloads(roots)
      sources.filter_map { |name, source| [roots.path_of(name), source["preload"]] if source["preload"] }.select(&:first).to_h
    end

    # Says which sources changed after the build, and which lowered files were found damaged.
    #: (Roots) -> String?
    def faults(roots)
      changed = sources.keys.reject { |name| unchanged?(roots.path_of(name), sources[name]["input"]) }
      faults = [("out of date (#{list(changed)} changed after the build)" if changed.any?), ("damaged (#{list(@damaged)})" if @damaged.any?)]
      "the lowered tree is #{faults.compact.join(" and ")}" if faults.any?
    end

    private

    #: () -> Hash[String, untyped]
    def sources = @manifest["sources"]

    #: (String, String) -> String?
    def read(name, digest)
      text = File.binread(File.join(@folder, name)).force_encoding(Encoding::UTF_8)
      text if Native.digest(text) == digest
    rescue SystemCallError
      nil
    end

    #: (String) -> bot
    def damaged!(name)
      raise Unusable, "the lowered tree is damaged (#{name}). #{Boot::REBUILD}"
    end

    #: (String?, String) -> bool
    def unchanged?(path, digest) = !path.nil? && Tree.input_digest(path) == digest

    #: (Array[String]) -> String
    def list(names) = (names.size > 1) ? "#{names.first} and #{names.size - 1} more" : names.join
  end
end
