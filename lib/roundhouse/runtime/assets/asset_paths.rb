# frozen_string_literal: true

require_relative "../shared/strings"

module Roundhouse
  module Runtime
    # `asset_path`, and through it every `*_path` and `*_url` of an asset. Nothing is kept between calls:
    # the pipeline is asked each time, and so is an asset host that can vary.
    module AssetPaths
      HELPER = "ActionView::Helpers::AssetUrlHelper"

      # Not blank, not a URL, and with no query or fragment.
      BARE_NAME = %r{\A/?[\w@.-][\w@./-]*\z} #: Regexp
      WEB_ADDRESS = %r{\Ahttps?://[^%]*\z} #: Regexp
      # Rails ends with two interpolations. One alone would give the result another encoding.
      NO_TAIL = nil

      module AssetUrlHelper
        #: (untyped, ?untyped) -> untyped
        def asset_path(source, options = {})
          name = AssetPaths.bare_name(source) if VIEW.covers?(self)
          return _roundhouse_stock_asset_path(source, options) unless name

          extname = compute_asset_extname(name, options)
          path = extname ? "#{name}#{extname}" : name.dup
          unless path.start_with?("/")
            path = options[:skip_pipeline] ? public_compute_asset_path(path, options) : compute_asset_path(path, options)
          end

          root = AssetPaths.relative_url_root(config)
          path = File.join(root, path) if root && !path.start_with?("#{root}/")

          host = AssetPaths.fixed_host(config, options)
          fixed = !host.nil?
          host = compute_asset_host(path, options) unless fixed
          path = "#{host ? File.join(host, path) : path}#{NO_TAIL}"
          # A host that is computed may rightly differ when it is asked again.
          fixed ? PATH.verified(path) { _roundhouse_stock_asset_path(source, options) } : path
        end
        alias_method :path_to_asset, :asset_path
      end

      PATH = Linker::FastPath.new(:asset_paths) #: Linker::FastPath
      PATH.replaces HELPER, with: AssetUrlHelper
      PATH.assumptions.tap do |assume|
        assume.reads HELPER, :URI_REGEXP
        assume.skips "String", :blank?
        assume.skips "ActiveSupport::InheritableOptions", :method_missing, :respond_to_missing?, :asset_host, :relative_url_root
      end

      VIEW = PATH.guard({HELPER => %i[compute_asset_extname compute_asset_host], "ActionView::Base" => %i[config]}) #: Linker::Guard

      #: (untyped) -> String?
      def self.bare_name(source)
        name = (Symbol === source) ? source.name : source
        name if Strings.ascii_match?(name, BARE_NAME)
      end

      #: (untyped) -> untyped
      def self.relative_url_root(config)
        (plain?(config) || defined?(config.relative_url_root)) && config.relative_url_root
      end

      # False if there is no host, and nil if Rails must work it out.
      #: (untyped, untyped) -> (String | false | nil)
      def self.fixed_host(config, options)
        return if options[:host]

        host = (plain?(config) || defined?(config.asset_host)) && config.asset_host
        if host
          host if Strings.ascii_match?(host, WEB_ADDRESS)
        elsif options[:protocol] != :request
          false
        end
      end

      # Such options respond to every name.
      #: (untyped) -> bool
      def self.plain?(config) = Native.class_of(config).equal?(::ActiveSupport::InheritableOptions)
      private_class_method :plain?
    end
  end
end
