# frozen_string_literal: true

require_relative "list"

module Roundhouse
  module Runtime
    module Parameters
      # The superclass of each class that a build writes for a literal list. A field's variable holds `ABSENT`, a scalar, another typed object,
      # or an array or hash of those.
      #
      # Each reader gives nil for what it leaves to Rails: a value that Rails would drop, report or convert in place, or an unusual one.
      class Typed
        # @rbs @_date_parts: Hash[String, untyped]?

        ABSENT = Object.new.freeze
        DATE_PART = /\G\(\d+[if]?\)\z/ #: Regexp
        NESTS = RailsVersion.permit_copies_nested_values? #: bool

        # What `expect` gives for a list of several names, or of one array.
        #: () -> untyped
        def required_values
          all = to_parameters
          values = names.map { |name| all[name] }
          return unless values.all?(&:present?)

          (values.size == 1) ? values.first : values
        end

        private

        #: () -> Array[String]
        def names = self.class.const_get(:NAMES, false)

        #: (untyped) -> bool
        def scalar?(value)
          String === value || ABSENT.equal?(value) || nil.equal?(value) || true.equal?(value) || false.equal?(value) || Integer === value || Float === value ||
            Native.class_of(value).equal?(::ActionDispatch::Http::UploadedFile)
        end

        #: (untyped) -> untyped
        def scalars(sent)
          return sent if ABSENT.equal?(sent)

          sent.dup if NESTS && Native.class_of(sent).equal?(Array) && sent.all? { |item| scalar?(item) }
        end

        #: (untyped) -> untyped
        def anything(sent)
          return sent if ABSENT.equal?(sent)

          map_values(sent) { |_, value| scalar?(value) ? value : (scalars(value) || anything(value) || (return nil)) }
        end

        #: (untyped, untyped) -> untyped
        def one(sent, shape)
          return sent if ABSENT.equal?(sent)

          given = Sources.store_of(sent) if NESTS
          shape.allocate.extract(given) if given
        end

        # An array of hashes, or a form's nested attributes, which are a hash of hashes by index.
        #: (untyped, untyped) -> untyped
        def many(sent, shape)
          return sent if ABSENT.equal?(sent)
          return sent.map { |item| one(item, shape) || (return nil) } if NESTS && Native.class_of(sent).equal?(Array)

          indexed = map_values(sent) { |key, value| (List::INDEX.match?(key) && one(value, shape)) || (return nil) }
          indexed if indexed && !indexed.empty?
        end

        #: (untyped, untyped) -> untyped
        def one_or_many(sent, shape)
          given = Sources.store_of(sent) or return many(sent, shape)
          return if Native.dated_keys?(given).nil?

          (given.any? { |key, _| List::INDEX.match?(key) }) ? many(sent, shape) : one(sent, shape)
        end

        # Not of parameters that the app holds, since Rails converts all that it iterates over.
        #: (untyped) { (String, untyped) -> untyped } -> untyped
        def map_values(hash)
          indifferent = ::ActiveSupport::HashWithIndifferentAccess
          return unless NESTS && Native.class_of(hash).equal?(indifferent) && !Native.dated_keys?(hash).nil?

          mapped = indifferent.allocate
          hash.each_pair { |key, value| mapped.regular_writer(key, yield(key, value)) }
          mapped
        end

        # False for a key or a part that Rails must judge.
        #: (untyped) -> bool
        def take_date_parts(given)
          dated = Native.dated_keys?(given)
          return !dated.nil? unless dated

          self.class.const_get(:SCALARS, false).all? do |name|
            given.all? { |key, value| !part_of?(name, key) || scalar?((@_date_parts ||= {})[key] = value) }
          end
        end

        #: (String, String) -> bool
        def part_of?(name, key) = key.start_with?(name) && DATE_PART.match?(key, name.size)

        # Rails puts the parts of a date where the list names it.
        #: (untyped) -> untyped
        def with_date_parts(hash)
          all = ::ActiveSupport::HashWithIndifferentAccess.allocate
          names.each do |name|
            hash.each_pair { |key, value| all.regular_writer(key, value) if key == name }
            @_date_parts&.each_pair { |key, value| all.regular_writer(key, value) if part_of?(name, key) }
          end
          all
        end

        #: (untyped) -> bool
        def nothing_to_report?(given)
          return true unless ::ActionController::Parameters.action_on_unpermitted_parameters

          others = given.keys - names
          others.empty? || (others - @_date_parts.to_h.keys - ::ActionController::Parameters.always_permitted_parameters).empty?
        end

        #: (untyped) -> bool
        def hash?(value) = Typed === value || Hash === value

        # Whether `merge` and `to_h` would pass it on as it is.
        #: (untyped) -> bool
        def flat?(value) = Kernel === value && !(Hash === value || Array === value || ::ActionController::Parameters === value || value.is_a?(Hash) || value.is_a?(Array))

        # As `to_h` gives it.
        #: (untyped) -> untyped
        def plain(value)
          case value
          when Typed then value.to_h
          when Array then value.map { |item| plain(item) }
          when Hash then map_values(value) { |_, item| plain(item) }
          else value
          end
        end

        # As real parameters hold it.
        #: (untyped) -> untyped
        def real(value)
          case value
          when Typed then value.to_parameters
          when Array then value.map { |item| real(item) }
          when Hash then permitted_with_arrays(map_values(value) { |_, item| real(item) })
          else value
          end
        end

        #: (untyped) -> untyped
        def permitted(hash) = ::ActionController::Parameters.allocate._roundhouse_permit(hash)

        # Parameters remember each array that they hold, so as not to convert it again.
        #: (untyped) -> untyped
        def permitted_with_arrays(hash)
          parameters = permitted(hash)
          hash.each_value { |value| parameters.converted_arrays << value.dup if Array === value }
          parameters
        end
      end
    end
  end
end
