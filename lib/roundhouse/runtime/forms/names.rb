# frozen_string_literal: true

require_relative "../shared/strings"

module Roundhouse
  module Runtime
    module Forms
      # What follows from a form's name and an attribute's. Rails is asked once for each pair.
      class Names
        # @rbs @variable: Symbol?

        # Nested forms put indexes and ids in their names, so there is no end to them.
        LIMIT = 4096
        # ASCII, short, and without the `[]` that makes Rails put the object's own index there.
        OBJECT_NAME = /\A[ -~]{0,256}(?<!\[\]|\[\]\])\z/
        METHOD_NAME = /\A[ -~]{1,256}\z/
        VARIABLE_NAME = /\A[A-Za-z_]\w*\z/

        attr_reader :name #: String
        attr_reader :id #: String
        attr_reader :attribute #: String
        # The methods that tell whether a user gave the attribute, and what they typed.
        attr_reader :from_user #: String
        attr_reader :typed #: String

        # Nil for names that are left to Rails. The view's `field_name` and `field_id` must be Rails' own.
        #: (untyped, untyped, untyped) -> Names?
        def self.of(view, object_name, method)
          return unless key?(object_name) && key?(method)

          @table[object_name]&.[](method) || add(view, object_name, method)
        end

        #: () -> void
        def self.forget
          @table, @count = {}, 0
        end

        #: (untyped) -> bool
        def self.key?(name) = Symbol === name || name.nil? || Strings.ascii?(name)

        #: (untyped, untyped, untyped) -> Names?
        def self.add(view, object_name, method)
          return unless Native.plain?(object_name) && Native.plain?(method) && OBJECT_NAME.match?(object_name.to_s) && METHOD_NAME.match?(method.to_s)

          forget if (@count += 1) > LIMIT
          (@table[object_name] ||= {})[method] = new(view, object_name.to_s, method.to_s)
        end
        private_class_method :key?, :add

        #: (untyped, String, String) -> void
        def initialize(view, object_name, method)
          @name = view.field_name(object_name, method.delete_suffix("?")).freeze
          @id = view.field_id(object_name, method).freeze
          @variable = (:"@#{object_name}" if VARIABLE_NAME.match?(object_name))
          @attribute, @from_user, @typed = -method, -"#{method}_came_from_user?", -"#{method}_before_type_cast"
          freeze
        end

        # The object of a field that is given none.
        #: (untyped) -> untyped
        def object_in(view) = (view.instance_variable_get(@variable) if @variable)

        forget
      end
    end
  end
end
