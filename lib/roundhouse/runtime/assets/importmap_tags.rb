# frozen_string_literal: true

require_relative "../view/tags"
require_relative "importmap_plan"

module Roundhouse
  module Runtime
    # `javascript_importmap_tags`. The import map and the request are asked all that they always were, in the same order.
    module ImportmapTags
      HELPER = "Importmap::ImportmapTagsHelper"
      LIMIT = 64

      module ImportmapTagsHelper
        #: (?untyped, ?importmap: untyped) -> String
        def javascript_importmap_tags(entry_point = "application", importmap: ::Rails.application.importmap)
          unless VIEW.covers?(self) && MAP.covers?(importmap) && Native.class_of(entry_point).equal?(String)
            return _roundhouse_stock_javascript_importmap_tags(entry_point, importmap:)
          end

          json = importmap.to_json(resolver: self)
          map_nonce = request&.content_security_policy_nonce
          packages = importmap.preloaded_module_packages(resolver: self, entry_point:, cache_key: entry_point)
          preload_nonce = request&.content_security_policy_nonce
          import_nonce = request&.content_security_policy_nonce

          html = ImportmapTags.plan(entry_point, json, packages)&.fill(map_nonce, preload_nonce, import_nonce)
          PATH.verified(html) { ImportmapPlan.by_rails(entry_point, json, packages, [map_nonce, preload_nonce, import_nonce]) } ||
            ImportmapPlan.by_rails(entry_point, json, packages, [map_nonce, preload_nonce, import_nonce])
        end
      end

      PATH = Linker::FastPath.new(:importmap_tags) #: Linker::FastPath
      PATH.replaces HELPER, with: ImportmapTagsHelper
      PATH.on_change { @plans = {}.compare_by_identity }
      Tags.use_in(PATH)
      PATH.assumptions.tap do |assume|
        assume.skips "#{Tags::BUILDER}.", :define_element, :define_void_element
        assume.expects("`tag.script` and `tag.link` are Rails' own", watching: {Tags::BUILDER => %i[script link]}) do
          builder = Linker::Definition.resolve(Tags::BUILDER)
          %i[script link].all? { |name| builder.instance_method(name).source_location&.first == builder.method(:define_element).source_location&.first }
        end
      end

      VIEW = PATH.guard(Tags::VIEW.guarded.merge(
        Tags::HELPER => %i[tag],
        HELPER => %i[javascript_inline_importmap_tag javascript_importmap_module_preload_tags javascript_import_module_tag _generate_preload_tags]
      ) { |_, old, new| old | new }) #: Linker::Guard
      # Only this one is known to answer with the same packages each time.
      MAP = PATH.guard({"Importmap::Map" => %i[preloaded_module_packages]}) #: Linker::Guard

      @plans = {}.compare_by_identity

      #: (String, untyped, untyped) -> ImportmapPlan?
      def self.plan(entry_point, json, packages)
        return unless Native.class_of(json).equal?(String) && Native.class_of(packages).equal?(Hash)

        plans = @plans
        plan = plans[packages]
        return plan if plan&.for?(entry_point, json, packages)

        plans.clear if plans.size >= LIMIT
        plans[packages] = ImportmapPlan.new(entry_point, json, packages)
      end
    end
  end
end
