# frozen_string_literal: true

module Roundhouse
  module Runtime
    # The "articles/_article:digest" that starts a fragment's key. The digest is read from Rails' own cache
    # on every call, so it is whichever one Rails would use; only the strings around it are kept.
    module FragmentKeys
      LIMIT = 4096

      # `entry` is the digest's key in Rails' cache.
      # @rbs skip
      Prefix = Data.define(:virtual_path, :format, :entry, :digest, :text)

      module CacheHelper
        #: (untyped) -> untyped
        def digest_path_from_template(template)
          return _roundhouse_stock_digest_path_from_template(template) unless PATH.active?

          name, format, finder, dependencies = template.virtual_path, template.format, lookup_context, view_cache_dependencies
          independent = Array === dependencies && dependencies.empty?
          known = FragmentKeys.known(template, name, format, finder) if independent
          return PATH.verified(known) { _roundhouse_stock_digest_path_from_template(template) } if known

          digest = ::ActionView::Digestor.digest(name:, format:, finder:, dependencies:)
          return name unless digest.present?

          "#{name}:#{digest}".tap { |text| FragmentKeys.keep(template, name, format, digest, text) if independent }
        end
      end

      PATH = Linker::FastPath.new(:fragment_keys) #: Linker::FastPath
      PATH.replaces "ActionView::Helpers::CacheHelper", with: CacheHelper
      PATH.assumptions.skips "ActionView::Digestor.", :digest
      PATH.on_change { @prefixes = {}.compare_by_identity }

      @prefixes = {}.compare_by_identity

      #: (untyped, untyped, untyped, untyped) -> String?
      def self.known(template, name, format, finder)
        prefix = @prefixes[template]
        prefix.text.dup if prefix && prefix.virtual_path == name && prefix.format == format && prefix.digest == finder.digest_cache[prefix.entry]
      end

      #: (untyped, untyped, untyped, String, String) -> void
      def self.keep(template, name, format, digest, text)
        prefixes = @prefixes
        prefixes.clear if prefixes.size >= LIMIT
        prefixes[template] = Prefix.new(name.dup, format, "#{name}.#{format}".freeze, digest.dup, text.dup.freeze)
      end
    end
  end
end
