# frozen_string_literal: true

require_relative "../../rails_version"
require_relative "../view/models"
require_relative "../view/tags"
require_relative "names"

module Roundhouse
  module Runtime
    module Forms
      HELPER = "ActionView::Helpers::FormHelper"
      TAG_HELPER = "ActionView::Helpers::FormTagHelper"
      OPTIONS_HELPER = "ActionView::Helpers::FormOptionsHelper"
      TAGS = "ActionView::Helpers::Tags"

      # What a view must leave to Rails for its `tag` and `content_tag` to stand in for those of a `Tags::` object.
      MARKUP = Tags::VIEW.guarded.merge(Tags::HELPER => %i[tag content_tag]) { |_, old, new| old | new }.freeze

      # One of Rails' `Tags::` classes, and whether a field may be written without an instance of it.
      # A patch to one class costs only that kind of field.
      class Kind
        # @rbs @view_guard: Linker::Guard
        # @rbs @name: String
        # @rbs @chains: Hash[Symbol, Array[String]]
        # @rbs @guard: Linker::Guard
        # @rbs @specimen: untyped
        # @rbs @verdict: Array[bool]

        SHARED = {
          "#{TAGS}::Base" => %i[
            initialize object retrieve_object tag_name tag_id sanitized_method_name sanitized_value name_and_id_index generate_ids?
          ] + RailsVersion.field_namers,
          "ActionView::Helpers::ActiveModelInstanceTag" => %i[
            tag content_tag error_wrapping error_message object_has_errors? select_markup_helper? tag_generate_errors?
          ]
        }.freeze

        # Returns the guard for the views that a path's fields are written on.
        #: (Linker::FastPath) -> Linker::Guard
        def self.use_in(path)
          path.on_change { Names.forget }
          path.guard(MARKUP.merge(TAG_HELPER => %i[field_name field_id])).tap { |view| path.folds HELPER, [], view: }
        end

        # Each table says which module each skipped method must come from. A later one's reaches an earlier one's by `super`.
        #: (Linker::FastPath, Linker::Guard, String, *Hash[String, Array[Symbol]]) -> void
        def initialize(path, view_guard, name, *tables)
          @path, @view_guard, @name = path, view_guard, "#{TAGS}::#{name}"
          path.assumptions.loads @name
          path.assumptions.replaces @name, :render
          path.assumptions.skips "#{@name}.", :new
          pairs = [MARKUP, SHARED, *tables].flat_map { |table| table.flat_map { |owner, methods| methods.product([owner]) } }
          pairs.each { |method, owner| path.assumptions.replaces(owner, method) }
          @chains = pairs.reverse.group_by(&:first).transform_values { |chain| chain.map(&:last) }
          @guard = path.guard(@chains.keys.group_by { |method| @chains.fetch(method).fetch(0) })
          forget
          path.on_change { forget }
        end

        attr_reader :path #: Linker::FastPath

        #: () -> String
        def class_name = @name

        # What has patched this kind of field, if anything. It does not need the path to be linked.
        #: () -> Linker::Obstacle?
        def obstacle
          @guard.obstacle_in(tag_class) || (Linker::Obstacle.overridden(@name, nil) unless chained?)
        end

        # Nil if the call is left to Rails.
        #: (untyped, untyped, untyped, untyped) -> Names?
        def names(view, object_name, method, options)
          Names.of(view, object_name, method) if Native.class_of(options).equal?(Hash) && @view_guard.covers?(view) && unpatched?
        end

        #: () -> untyped
        def tag_class = specimen.class

        # A shared, blank instance. It runs those of Rails' methods that depend on nothing but their arguments.
        #: () -> untyped
        def specimen
          @specimen ||= Object.const_get(@name).allocate.tap { |tag| tag.instance_variable_set(:@include_seconds, true) }
        end

        private

        # The guard sees only the first method of each name, and a patch may sit further along its `super` chain.
        #: () -> bool
        def unpatched?
          # Taken first: if a patch lands while the class is judged, the verdict is discarded.
          verdict = @verdict
          @guard.covers?(specimen) && verdict.fetch(0) { verdict[0] = chained? }
        end

        #: () -> bool
        def chained? = @chains.all? { |method, owners| chain?(method, owners) }

        #: (Symbol, Array[String]) -> bool
        def chain?(name, owners)
          method = tag_class.instance_method(name) #: UnboundMethod?
          owners.all? do |owner|
            found, method = method&.owner, method&.super_method
            found.equal?(Linker::Definition.resolve(owner))
          end
        end

        #: () -> void
        def forget
          @specimen, @verdict = nil, []
        end
      end
    end
  end
end
