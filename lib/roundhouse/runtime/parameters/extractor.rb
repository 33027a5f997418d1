# frozen_string_literal: true

require_relative "list"

module Roundhouse
  module Runtime
    module Parameters
      # Makes the permitted parameters for a list in one pass. Rails wraps, slices and copies each level on the way.
      #
      # Every method gives nil for what it leaves to Rails: an unusual key or value, a value of another shape than its field's,
      # and whatever Rails would report or would convert in place.
      class Extractor
        # @rbs @explicit_arrays: bool
        # @rbs @reports_unpermitted: bool

        DATE_PART = /\G\(\d+[if]?\)\z/ #: Regexp
        # A field that Rails passes over.
        DROPPED = Object.new.freeze
        # A nil that was sent.
        NULL = Object.new.freeze

        #: (explicit_arrays: bool, reports_unpermitted: bool) -> void
        def initialize(explicit_arrays:, reports_unpermitted:)
          @explicit_arrays = explicit_arrays
          @reports_unpermitted = reports_unpermitted
        end

        #: (untyped, List) -> untyped
        def extract(parameters, list)
          found = level(parameters, list)
          # Before 8.0, Rails reads an array of scalars from the source, which converts it there.
          list.fields.each { |field| parameters[field.name] if field.shape == :scalars && found.key?(field.name) } if found && !RailsVersion.explicit_arrays?
          found
        end

        private

        # The source is parameters, or a hash that Rails would have wrapped in some.
        #: (untyped, List) -> untyped
        def level(source, list)
          given = store_of(source) or return
          dated = given.any? { |key, _| key.end_with?(")") }
          kept = ::ActiveSupport::HashWithIndifferentAccess.allocate
          complete = list.fields.all? do |field|
            (!given.key?(field.name) || keep(kept, field.name, value_of(given[field.name], field))) &&
              (!dated || field.shape != :scalar || keep_date_parts(kept, given, field.name))
          end
          permitted(kept) if complete && !(@reports_unpermitted && unpermitted?(given, kept))
        end

        # Before 8.0, Rails calls `permit` on nested parameters, and so comes back here.
        #: (untyped, List) -> untyped
        def inner_level(source, list) = (level(source, list) if Hash === source || RailsVersion.explicit_arrays?)

        #: (untyped) -> untyped
        def store_of(source)
          store = Native.class_of(source).equal?(::ActionController::Parameters) ? source.__send__(:parameters) : source
          store if Native.class_of(store).equal?(::ActiveSupport::HashWithIndifferentAccess) && !store.any? { |key, _| !(String === key && key.ascii_only?) }
        end

        #: (untyped, String, untyped) -> bool
        def keep(kept, name, value)
          kept.regular_writer(name, NULL.equal?(value) ? nil : value) unless value.nil? || DROPPED.equal?(value)
          !value.nil?
        end

        #: (untyped, untyped, String) -> bool
        def keep_date_parts(kept, given, name)
          given.all? { |key, value| !(key.start_with?(name) && DATE_PART.match?(key, name.size)) || keep(kept, key, scalar(value)) }
        end

        #: (untyped, untyped) -> untyped
        def value_of(value, field)
          shape = field.shape
          return scalar(value) if shape == :scalar
          return DROPPED if scalar?(value)
          return from_array(value, field) if Native.class_of(value).equal?(Array)

          (shape == :any) ? anything_in(value) : (from_hash(value, field) unless shape == :scalars)
        end

        #: (Array[untyped], untyped) -> Array[untyped]?
        def from_array(items, field)
          case field.shape
          when :any then nil
          when :scalars then items.dup if items.all? { |item| scalar?(item) }
          else
            return if @explicit_arrays && field.shape != :many

            extracted = items.reject { |item| scalar?(item) }.map! { |item| inner_level(item, field.list) }
            extracted if extracted.all?
          end
        end

        #: (untyped, untyped) -> untyped
        def from_hash(source, field)
          many = field.shape == :many
          return inner_level(source, field.list) if field.shape == :indexed || (@explicit_arrays && !many)

          given = store_of(source) or return
          return (many ? DROPPED : inner_level(source, field.list)) unless given.any? { |key, value| !scalar?(value) && List::INDEX.match?(key) && !(Array === value) }

          each_kept(source) { |key, value| scalar?(value) ? DROPPED : (inner_level(value, field.list) if List::INDEX.match?(key)) }
        end

        #: (untyped) -> untyped
        def anything_in(source)
          each_kept(source) do |_, value|
            if scalar?(value)
              scalar(value)
            elsif Native.class_of(value).equal?(Array)
              value.dup if value.all? { |item| scalar?(item) }
            else
              anything_in(value)
            end
          end
        end

        # Rails converts all that it iterates over, which would show in parameters that the app holds.
        #: (untyped) { (String, untyped) -> untyped } -> untyped
        def each_kept(source)
          return unless Hash === source && store_of(source)

          kept = ::ActiveSupport::HashWithIndifferentAccess.allocate
          permitted(kept) if source.all? { |key, value| keep(kept, key, yield(key, value)) }
        end

        #: (untyped) -> untyped
        def scalar(value) = nil.equal?(value) ? NULL : (value if scalar?(value))

        #: (untyped) -> bool
        def scalar?(value)
          case value
          when String, nil, true, false, Integer, Float then true
          else Native.class_of(value).equal?(::ActionDispatch::Http::UploadedFile)
          end
        end

        #: (untyped, untyped) -> bool
        def unpermitted?(given, kept)
          given.size != kept.size && !(given.keys - kept.keys - ::ActionController::Parameters.always_permitted_parameters).empty?
        end

        # Parameters remember each array that they hold, so as not to convert it again. Before 8.0, an array
        # that equals an earlier one may be the source's own.
        #: (untyped) -> untyped
        def permitted(kept)
          parameters = ::ActionController::Parameters.allocate._roundhouse_permit(kept)
          shared = kept.any? { |_, value| Array === value && !parameters.converted_arrays.add?(value.dup) && !RailsVersion.explicit_arrays? }
          parameters unless shared
        end
      end
    end
  end
end
