# frozen_string_literal: true

require_relative "kind"
require_relative "values"

module Roundhouse
  module Runtime
    module Forms
      # One call of a field helper. It asks the app's object what Rails would, in the same order, and changes the
      # caller's options as Rails does. A `Tags::` object is made only for code that needs one, such as `field_error_proc`.
      class Field
        # @rbs @kind: Kind
        # @rbs @view: untyped
        # @rbs @names: Names
        # @rbs @object_name: (String | Symbol)?
        # @rbs @method: String
        # @rbs @options: Hash[untyped, untyped]
        # @rbs @given: Hash[untyped, untyped]?
        # @rbs @values: Array[untyped]?
        # @rbs @object: untyped
        # @rbs @without_ids: boolish
        # @rbs @optional: boolish
        # @rbs @tag: untyped
        # @rbs @answer: untyped
        # @rbs @invalid: boolish

        UNASKED = Object.new.freeze #: Object

        # Stands in for the object while a field is verified, so that the app's readers are not run again.
        class Answers
          # @rbs @method: String
          # @rbs @values: Array[untyped]

          #: (String, Array[untyped]) -> void
          def initialize(method, values)
            @method, @values = method, values
          end

          #: (untyped, ?untyped) -> bool
          def respond_to?(name, _all = false) = name == @method

          #: (untyped) -> untyped
          def public_send(_name) = @values.shift
          alias_method :send, :public_send
        end

        # Nil if the call is left to Rails, in which case nothing has been changed.
        #: (Kind, untyped, untyped, untyped, untyped) -> untyped
        def self.for(kind, view, object_name, method, options)
          names = kind.names(view, object_name, method, options)
          new(kind, view, names, object_name, method, options) if names
        end

        #: (untyped, String) -> bool
        def self.invalid?(object, method) = Models.responds?(object, :errors) && object.errors.respond_to?(:[]) && object.errors[method].present?

        #: (Kind, untyped, Names, untyped, untyped, Hash[untyped, untyped]) -> void
        def initialize(kind, view, names, object_name, method, options)
          @kind, @view, @names, @object_name, @options = kind, view, names, object_name, options
          @method = ((Symbol === method) ? method.name : method).dup
          @given = (options.dup if kind.path.verifying?)
          @values = ([] if @given)
          @object = options.delete(:object) || names.object_in(view)
          @without_ids = options.delete(:skip_default_ids)
          @optional = options.delete(:allow_method_names_outside_object)
          @tag, @answer, @invalid = nil, UNASKED, false
        end

        # For a folded site that has asked the object for the value or caption, and perhaps found errors.
        #: (untyped, boolish) -> self
        def knowing(answer, invalid)
          @answer, @invalid = answer, invalid
          self
        end

        # The block makes the same call on stock Rails, with the options that it is given.
        #: (untyped) { (Hash[untyped, untyped]) -> untyped } -> untyped
        def verified(html)
          # What the app's code did with a `Tags::` object cannot be done again.
          given, values = @given, @values
          return html unless given && values && @tag.nil?

          @kind.path.verified(html) { yield given.merge(object: (Answers.new(@method, values) if @object)) }
        end

        private

        #: () -> untyped
        def value = readable? ? note(Values.cast(@object, @method, @optional)) : tag.__send__(:value)

        #: () -> untyped
        def typed_value
          return @answer unless UNASKED.equal?(@answer)

          readable? ? note(Values.typed(@object, @names, @optional)) : tag.__send__(:value_before_type_cast)
        end

        #: () -> bool
        def readable? = Values::READERS.covers?(@kind.specimen)

        #: (untyped) -> untyped
        def note(value)
          @values&.push(value)
          value
        end

        #: (Hash[String, untyped], ?String) -> void
        def identify(attributes, id = "id")
          index = attributes.delete("index") || "" if attributes.key?("index")
          attributes["name"] = name(attributes["multiple"], index) unless attributes.key?("name")
          return if @without_ids

          namespace = attributes.delete("namespace")
          if !attributes.key?(id)
            attributes[id] = (index || !namespace.nil?) ? @view.field_id(@object_name.to_s, @method, index:, namespace:) : @names.id
          elsif namespace
            attributes[id] = attributes[id] ? "#{namespace}_#{attributes[id]}" : namespace
          end
        end

        # For one of several fields that share a name.
        #: (untyped, Hash[String, untyped], ?String) -> void
        def identify_choice(choice, attributes, id = "id")
          given = attributes[id]
          identify(attributes, id)
          return if choice.nil? || !(given.blank? && attributes[id].present?)

          attributes[id] += "_#{by_rails(:sanitized_value, choice)}"
        end

        #: (untyped, untyped) -> String
        def name(multiple, index)
          return @names.name unless multiple || index

          @view.field_name(@object_name.to_s, @method.delete_suffix("?"), multiple:, index:)
        end

        #: (Hash[String, untyped]) -> untyped
        def input(attributes)
          (attributes["type"] != "hidden") ? with_errors(@view.tag("input", attributes)) : @view.tag("input", attributes)
        end

        #: (untyped) -> untyped
        def with_errors(html)
          return html unless @invalid || Field.invalid?(@object, @method)

          @view.instance_exec(html, tag, &::ActionView::Base.field_error_proc)
        end

        #: (Symbol, untyped) -> untyped
        def by_rails(method, argument) = @kind.specimen.__send__(method, argument)

        # The object that Rails would be holding now.
        #: () -> untyped
        def tag
          tag = @tag ||= new_tag({object: @object, skip_default_ids: @without_ids, allow_method_names_outside_object: @optional})
          tag.instance_variable_set(:@options, @options)
          tag
        end

        #: (Hash[Symbol, untyped]) -> untyped
        def new_tag(options) = @kind.tag_class.new(@object_name, @method, @view, options)
      end
    end
  end
end
