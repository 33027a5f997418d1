# frozen_string_literal: true

require_relative "stencil"

module Roundhouse
  module Runtime
    # The markup of `javascript_importmap_tags` for one import map and entry point, recorded from the gem's
    # own helper. It has a hole for each of the three times that the helper asks for the nonce.
    class ImportmapPlan
      # @rbs @entry_point: String
      # @rbs @json: String
      # @rbs @paths: Array[String]
      # @rbs @integrities: Array[String?]
      # @rbs @markup: Native::Markup?

      # Takes the place of the view, its request and the import map, so that none of them sees the run.
      module StandIn
        # @rbs @json: untyped
        # @rbs @packages: untyped
        # @rbs @nonces: Array[untyped]

        #: (untyped, untyped, Array[untyped]) -> void
        def initialize(json, packages, nonces)
          @json, @packages, @nonces = json, packages, nonces
        end

        #: () -> StandIn
        def request = self

        #: () -> untyped
        def content_security_policy_nonce = @nonces.shift

        #: (**untyped) -> untyped
        def to_json(**) = @json

        #: (**untyped) -> untyped
        def preloaded_module_packages(**) = @packages
      end

      #: (untyped, untyped, untyped, Array[untyped]) -> String
      def self.by_rails(entry_point, json, packages, nonces)
        @stand_in ||= Class.new.include(StandIn, ::Importmap::ImportmapTagsHelper, ::ActionView::Helpers::TagHelper)
        view = @stand_in.new(json, packages, nonces)
        view.__send__(:_roundhouse_stock_javascript_importmap_tags, entry_point, importmap: view)
      end

      #: (String, String, Hash[String, untyped]) -> void
      def initialize(entry_point, json, packages)
        @entry_point, @json = entry_point.dup, json.dup
        @paths, @integrities = packages.keys, packages.values.map { |package| package.integrity.dup }
        @markup = Stencil.cut(ImportmapPlan.by_rails(entry_point, json, packages, Array.new(3) { |position| Stencil.marker(position) }))
      end

      # The import map hands out its cached objects themselves, so the app may have changed them in place.
      #: (String, String, Hash[String, untyped]) -> bool
      def for?(entry_point, json, packages)
        return false unless @entry_point == entry_point && @json == json && @paths.size == packages.size

        index = -1
        packages.each { |path, package| return false unless @paths[index += 1].equal?(path) && @integrities[index] == package.integrity }
        true
      end

      #: (untyped, untyped, untyped) -> String?
      def fill(map_nonce, preload_nonce, import_nonce) = @markup&.fill(map_nonce, preload_nonce, import_nonce)
    end
  end
end
