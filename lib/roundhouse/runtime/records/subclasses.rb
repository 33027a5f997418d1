# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Records
      # The class that a stored type names. Rails lists every descendant of the model to see whether it is one of them.
      #
      # The name is resolved each time, since nothing reports that a constant has been removed.
      module Subclasses
        module Inheritance
          private

          #: (untyped) -> untyped
          def find_sti_class(type_name)
            return _roundhouse_stock_find_sti_class(type_name) unless MODEL.covers?(self)

            subclass = sti_class_for(base_class.type_for_attribute(inheritance_column).cast(type_name))
            return subclass if subclass == self || Subclasses.descendant?(subclass, self)

            raise ::ActiveRecord::SubclassNotFound, "Invalid single-table inheritance type: #{subclass.name} is not a subclass of #{name}"
          end
        end

        PATH = Linker::FastPath.new(:subclasses) #: Linker::FastPath
        PATH.replaces "ActiveRecord::Inheritance::ClassMethods", with: Inheritance
        PATH.assumptions.skips "ActiveSupport::DescendantsTracker.", :reject!

        # `subclasses` is Ruby's own only while code is not reloaded. Otherwise Rails hides the classes that it has unloaded.
        MODEL = PATH.guard({"ActiveSupport::DescendantsTracker" => %i[descendants], "Class" => %i[subclasses], "Module" => %i[<]}) #: Linker::Guard

        # A class between the two may have overridden `descendants`, and then the candidate has inherited that.
        #: (untyped, untyped) -> bool
        def self.descendant?(candidate, model)
          below = Class === candidate && !candidate.singleton_class? && candidate < model && MODEL.covers?(candidate)
          below ? PATH.verified(true) { model.descendants.include?(candidate) } : model.descendants.include?(candidate)
        end
      end
    end
  end
end
