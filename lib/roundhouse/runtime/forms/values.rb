# frozen_string_literal: true

require_relative "kind"

module Roundhouse
  module Runtime
    module Forms
      # How a field reads its object. It is a path of its own because Ransack patches it:
      # while this one is unlinked, a `Tags::` object reads the value and the other paths do the rest.
      module Values
        PATH = Linker::FastPath.new(:field_values) #: Linker::FastPath
        READERS = PATH.guard({"#{TAGS}::Base" => %i[value value_before_type_cast value_came_from_user?]}) #: Linker::Guard

        #: (untyped, String, untyped) -> untyped
        def self.cast(object, method, optional)
          object.public_send(method) if object && (!optional || object.respond_to?(method))
        end

        # What the user typed, where the object remembers it. Rails asks with strings, and an override may tell.
        #: (untyped, Names, untyped) -> untyped
        def self.typed(object, names, optional)
          return unless object

          from_user, typed = names.from_user, names.typed
          if (!object.respond_to?(from_user) || object.public_send(from_user)) && object.respond_to?(typed)
            object.public_send(typed)
          else
            cast(object, names.attribute, optional)
          end
        end
      end
    end
  end
end
