# frozen_string_literal: true

require_relative "folded_call"

module Roundhouse
  module Runtime
    module Forms
      BUILDER = "ActionView::Helpers::FormBuilder"

      # The statement that writes a builder's `text_field` writes these too.
      GENERATED = %i[email_field number_field password_field phone_field range_field search_field telephone_field text_area textarea url_field].freeze

      # One of a builder's field helpers, and whether a folded site may stand in for a call of it.
      class FoldedHelper
        # @rbs @call_class: untyped
        # @rbs @builder_guard: Linker::Guard

        attr_reader :name #: Symbol
        attr_reader :kind #: Kind
        # The method of TextInput that writes this field.
        attr_reader :sort #: Symbol?
        attr_reader :view_guard #: Linker::Guard

        #: (Linker::FastPath, Symbol, untyped, kind: Kind, ?sort: Symbol?, ?on_view: Symbol) -> void
        def initialize(path, name, call_class, kind:, sort: nil, on_view: name)
          @name, @call_class, @kind, @sort = name, call_class, kind, sort
          @builder_guard = path.guard({BUILDER => [name, :objectify_options]}, generated: GENERATED)
          @view_guard = path.guard({HELPER => [on_view]})
        end

        # Nil if the call is left as written, in which case nothing has been run.
        #: (untyped, Integer, String | Symbol) -> untyped
        def start(builder, settings, method)
          return unless @builder_guard.covers?(builder)
          return if sort == :hidden && BuilderCalls.settings(nil) != settings

          view, defaults = builder.instance_variable_get(:@template), builder.instance_variable_get(:@default_options)
          return if !@view_guard.covers?(view) || (sort && !Values::READERS.covers?(kind.specimen))

          object_name = builder.instance_variable_get(:@object_name)
          names = kind.names(view, object_name, method, defaults)
          return unless names && usual?(defaults)

          builder.instance_variable_set(:@emitted_hidden_id, true) if method == :id && sort == :hidden
          @call_class.new(self, view, names, object_name, method, builder.instance_variable_get(:@object), defaults)
        end

        # The other fast paths without which no site runs.
        #: () -> Array[Symbol]
        def needs = sort ? [kind.path.name, Values::PATH.name] : [kind.path.name]

        # Markup must not be recorded from a patched class.
        #: () -> Linker::Obstacle?
        def obstacle = @builder_guard.obstacle_in(::ActionView::Helpers::FormBuilder) || kind.obstacle

        private

        # An index or a namespace changes the field's name and id, and an app's builder may add options of its own.
        #: (Hash[untyped, untyped]) -> bool
        def usual?(defaults)
          defaults.each do |option, value|
            idle = !value && (option == :skip_default_ids || option == :namespace)
            return false unless idle || option == :allow_method_names_outside_object
          end
          true
        end
      end

      # The same for `submit`, which has no attribute and no `Tags::` class.
      class FoldedSubmitHelper
        # @rbs @builder_guard: Linker::Guard

        attr_reader :view_guard #: Linker::Guard

        #: (Linker::FastPath) -> void
        def initialize(path)
          path.assumptions.skips "Hash", :deep_stringify_keys, :deep_transform_keys, :_deep_transform_keys_in_object, :deep_merge!
          @builder_guard = path.guard({BUILDER => [name]})
          @view_guard = path.guard(MARKUP.merge(TAG_HELPER => %i[submit_tag set_default_disable_with]))
        end

        #: () -> Symbol
        def name = :submit

        #: (untyped, Integer) -> FoldedSubmit?
        def start(builder, settings)
          return unless @builder_guard.covers?(builder)

          view = builder.instance_variable_get(:@template)
          FoldedSubmit.new(builder, view) if @view_guard.covers?(view) && BuilderCalls.settings(view) == settings
        end

        #: () -> Array[Symbol]
        def needs = []

        #: () -> Linker::Obstacle?
        def obstacle = @builder_guard.obstacle_in(::ActionView::Helpers::FormBuilder)
      end
    end
  end
end
