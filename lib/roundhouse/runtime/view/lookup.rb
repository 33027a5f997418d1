# frozen_string_literal: true

require_relative "details_keys"

module Roundhouse
  module Runtime
    # Template and layout lookup. Rails' own search runs once for each question, and its answer is kept.
    module Lookup
      CONTEXT = "ActionView::LookupContext::ViewPaths"
      NO_KEYS = [].freeze #: Array[Symbol]

      module ViewPaths
        #: (untyped, ?untyped, ?untyped, ?untyped, ?untyped) -> untyped
        def find(name, prefixes = [], partial = false, keys = [], options = {})
          template = Lookup.templates(self, @view_paths, @cache && @details, name, prefixes, partial, keys, options)&.first
          PATH.verified(template) { _roundhouse_stock_find(name, prefixes, partial, keys, options) } ||
            _roundhouse_stock_find(name, prefixes, partial, keys, options)
        end
        alias_method :find_template, :find

        #: (untyped, ?untyped, ?untyped, ?untyped, ?untyped) -> untyped
        def find_all(name, prefixes = [], partial = false, keys = [], options = {})
          templates = Lookup.templates(self, @view_paths, @cache && @details, name, prefixes, partial, keys, options)
          templates &&= [*templates]
          PATH.verified(templates) { _roundhouse_stock_find_all(name, prefixes, partial, keys, options) } ||
            _roundhouse_stock_find_all(name, prefixes, partial, keys, options)
        end

        #: (untyped, ?untyped, ?untyped, ?untyped, **untyped) -> bool
        def exists?(name, prefixes = [], partial = false, keys = [], **options)
          templates = Lookup.templates(self, @view_paths, @cache && @details, name, prefixes, partial, keys, options)
          return _roundhouse_stock_exists?(name, prefixes, partial, keys, **options) unless templates

          PATH.verified(templates.any?) { _roundhouse_stock_exists?(name, prefixes, partial, keys, **options) }
        end
        alias_method :template_exists?, :exists?
      end

      module FileSystemResolver
        #: () -> untyped
        def clear_cache
          _roundhouse_stock_clear_cache
        ensure
          Lookup.forget
        end
      end

      PATH = Linker::FastPath.new(:lookup) #: Linker::FastPath
      PATH.replaces CONTEXT, with: ViewPaths
      PATH.replaces "ActionView::FileSystemResolver", with: FileSystemResolver
      PATH.on_change { forget }
      PATH.assumptions.tap do |assume|
        assume.skips "ActionView::UnboundTemplate", :bind_locals
        assume.skips "ActionView::TemplateDetails", :matches?, :sort_key_for
        assume.skips "ActionView::TemplatePath.", :virtual
      end

      LOOKUP_CONTEXT = PATH.guard({CONTEXT => %i[normalize_name detail_args_for]}) #: Linker::Guard
      ASKED = PATH.guard({CONTEXT => %i[template_exists? view_paths], "ActionView::LookupContext::DetailsCache" => %i[cache]}) #: Linker::Guard
      PATH_SET = PATH.guard({"ActionView::PathSet" => %i[find find_all exists? search_combinations paths]}) #: Linker::Guard
      # Any other resolver may answer differently each time, as one that reads a database does.
      RESOLVER = PATH.guard({
        "ActionView::Resolver" => %i[find_all],
        "ActionView::FileSystemResolver" => %i[_find_all filter_and_sort_by_details clear_cache]
      }) #: Linker::Guard

      # Past this many lists of view paths, as when each tenant has its own, the rest are searched by Rails.
      LIMIT = 512
      # Of answers. Names and locals can come from a request.
      ANSWERS = 65_536

      # What Rails' `find_all` would return, frozen. Nil where only Rails can say.
      #: (untyped, untyped, untyped, untyped, untyped, untyped, untyped, untyped) -> Array[untyped]?
      def self.templates(context, view_paths, details, name, prefixes, partial, keys, options)
        # The resolvers each time, since nothing reports that one has been extended.
        return unless details && LOOKUP_CONTEXT.covers?(context) && PATH_SET.covers?(view_paths) && RESOLVER.covers_all?(view_paths.paths)

        answers = @answers
        paths = @by_path_set[view_paths] || number(view_paths) or return
        return unless options.empty? || DetailsKeys::KEYS.covers?(::ActionView::LookupContext::DetailsKey)

        key = options.empty? ? context.details_key.object_id : details
        known = answers[paths, key, options, name, prefixes, partial, keys]
        return known if known

        found = context.__send__(:_roundhouse_stock_find_all, name, prefixes, partial, keys, options).dup.freeze
        (options.empty? || lasting?(context, options)) ? answers[paths, key, options, name, prefixes, partial, keys] = found : found
      end

      # Whether `template_exists?` is known to say yes.
      #: (untyped, String, untyped, Hash[Symbol, untyped]) -> boolish
      def self.found?(context, name, prefixes, options)
        return unless ASKED.covers?(context) && !PATH.verifying?

        templates(context, context.view_paths, context.cache && Native.variable(context, :@details), name, prefixes, false, NO_KEYS, options)&.first
      end

      #: () -> void
      def self.forget
        @answers = Native::Memo.new(ANSWERS)
        @by_resolvers = {}
        @by_path_set = ObjectSpace::WeakMap.new
      end

      # Rails drops a format that it does not know, and that format may yet be registered.
      #: (untyped, untyped) -> bool
      def self.lasting?(context, options)
        details, key = context.__send__(:detail_args_for, options)
        key.formats == details[:formats]
      end

      # `prepend_view_path` makes a new set for each request, but from the same resolvers.
      #: (untyped) -> Integer?
      def self.number(view_paths)
        by_path_set, by_resolvers = @by_path_set, @by_resolvers
        # By identity: two resolvers of one folder are `eql?`, yet each has its own templates.
        resolvers = view_paths.paths.map(&:object_id)
        number = by_resolvers[resolvers]
        number ||= by_resolvers[resolvers] = resolvers.object_id if by_resolvers.size < LIMIT
        by_path_set[view_paths] = number if number
      end

      private_class_method :lasting?, :number

      forget
    end
  end
end
