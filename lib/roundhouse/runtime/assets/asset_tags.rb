# frozen_string_literal: true

require_relative "../../rails_version"
require_relative "../view/tags"
require_relative "asset_tag_plan"

module Roundhouse
  module Runtime
    # `stylesheet_link_tag` and `javascript_include_tag`, beneath the overrides of Propshaft and Sprockets.
    # The URL, the nonce, early hints and the `link` header all come from the view's own methods, on every call.
    module AssetTags
      HELPER = "ActionView::Helpers::AssetTagHelper"

      # Past this many sets of options, as when one holds a value that changes, the rest run stock.
      LIMIT = 512
      NO_OPTIONS = {}.freeze #: Hash[untyped, untyped]
      SCRIPT = 8

      module AssetTagHelper
        #: (*untyped) -> untyped
        def stylesheet_link_tag(*sources)
          given = sources.last
          plan = AssetTags.plan(:_roundhouse_stock_stylesheet_link_tag, sources, AssetTags.style_settings(self)) if VIEW.covers?(self)
          return AssetTags.stylesheets_by_rails(self, sources) unless plan

          options, links = plan.path_options(given), []
          html = AssetTags.join(sources) { |source| plan.tag(path_to_stylesheet(source, options), links) { content_security_policy_nonce } }
          send_preload_links_header(links) if plan.preloads?
          html
        end

        #: (*untyped) -> untyped
        def javascript_include_tag(*sources)
          given = sources.last
          plan = AssetTags.plan(:_roundhouse_stock_javascript_include_tag, sources, AssetTags.script_settings(self)) if VIEW.covers?(self)
          return _roundhouse_stock_javascript_include_tag(*sources) unless plan

          options, links = plan.path_options(given), []
          html = AssetTags.join(sources) { |source| plan.tag(path_to_javascript(source, options), links) { content_security_policy_nonce } }
          send_preload_links_header(links) if plan.preloads?
          html
        end
      end

      PATH = Linker::FastPath.new(:asset_tags) #: Linker::FastPath
      PATH.replaces HELPER, with: AssetTagHelper
      PATH.on_change { @plans = {} }
      Tags.use_in(PATH)
      PATH.assumptions.tap do |assume|
        assume.skips "Array", :extract_options!
        assume.skips "Hash", :extractable_options?, :stringify_keys, :symbolize_keys, :extract!
      end

      VIEW = PATH.guard(Tags::VIEW.guarded.merge(Tags::HELPER => %i[tag content_tag]) { |_, old, new| old | new }) #: Linker::Guard

      @plans = {}

      # Not by name on the view, where the saved definition of Propshaft's may stand in front.
      #: (untyped, Array[untyped]) -> untyped
      def self.stylesheets_by_rails(view, sources)
        ::ActionView::Helpers::AssetTagHelper.instance_method(:_roundhouse_stock_stylesheet_link_tag).bind_call(view, *sources)
      end

      # A helper may override a setting's reader privately.
      #: (untyped) -> Integer
      def self.style_settings(view)
        nonce = RailsVersion.automatic_nonces? && view.__send__(:auto_include_nonce_for_styles) && view.respond_to?(:content_security_policy_nonce)
        settings(view, nonce) | (view.__send__(:apply_stylesheet_media_default) ? AssetTagPlan::DEFAULT_MEDIA : 0)
      end

      #: (untyped) -> Integer
      def self.script_settings(view)
        settings(view, RailsVersion.automatic_nonces? && view.__send__(:auto_include_nonce_for_scripts)) | SCRIPT
      end

      # Takes the options off `arguments`, but only if there is a plan for them.
      #: (Symbol, Array[untyped], Integer) -> AssetTagPlan?
      def self.plan(helper, arguments, settings)
        options = arguments.last if Hash === arguments.last
        key = Native.signature(options, settings) if arguments.size > (options ? 1 : 0)
        return unless key

        plans = @plans
        plan = plans.fetch(key) { plans[key] = AssetTagPlan.record(helper, options || NO_OPTIONS, settings) if plans.size < LIMIT }
        arguments.pop if plan && options
        plan
      end

      #: (Array[untyped]) { (untyped) -> String } -> String
      def self.join(sources, &)
        (sources.size == 1) ? yield(sources.first) : sources.uniq.map(&).join("\n").html_safe
      end

      #: (untyped, untyped) -> Integer
      def self.settings(view, nonce)
        (view.__send__(:preload_links_header) ? AssetTagPlan::PRELOAD : 0) | (nonce ? AssetTagPlan::AUTOMATIC_NONCE : 0)
      end
      private_class_method :settings
    end
  end
end
