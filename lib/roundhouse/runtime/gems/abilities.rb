# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Gems
      # CanCanCan's `can?`. To find the rules for a subject, the gem lists all of a model's ancestors and descendants and looks up each.
      # Asking each of the rules' subjects whether it is among them is less work. No verdict is kept, and the rules are matched by the gem.
      module Abilities
        RULES = "CanCan::Ability::Rules"

        module Ability
          #: (untyped, untyped, ?untyped, *untyped) -> untyped
          def can?(action, subject, attribute = nil, *others)
            return _roundhouse_stock_can?(action, subject, attribute, *others) if !ABILITY.covers?(self) || subject.is_a?(Hash)

            subject_can?(action.is_a?(String) ? action.to_sym : action, subject, attribute, *others) || false
          end
        end

        module Rules
          private

          #: (untyped) -> Array[untyped]
          def sti_classes(subject) = (Class === subject && MODEL.covers?(subject) && subject.subclasses.empty?) ? [subject] : _roundhouse_stock_sti_classes(subject)

          #: (untyped) -> Array[untyped]
          def possible_relevant_rules(subject)
            positions = Abilities.positions(@rules_index, subject) if @rules_index && ABILITY.covers?(self) && !subject.is_a?(Hash)
            rules = positions&.map { |position| @rules[position] }
            PATH.verified(rules) { _roundhouse_stock_possible_relevant_rules(subject) } || _roundhouse_stock_possible_relevant_rules(subject)
          end
        end

        PATH = Linker::FastPath.new(:abilities) #: Linker::FastPath
        PATH.replaces "CanCan::Ability", with: Ability
        PATH.replaces RULES, with: Rules
        # The gem lists a rule once for each way of reaching it, and `relevant_rules` drops the repeats.
        PATH.verifies_by(&:uniq)
        PATH.assumptions.skips "ActiveSupport::DescendantsTracker.", :reject!

        ABILITY = PATH.guard({"CanCan::Ability" => %i[extract_subjects alternative_subjects], RULES => %i[relevant_rules]}) #: Linker::Guard
        SUBJECT = PATH.guard({"Module" => %i[ancestors < <=], "Kernel" => %i[respond_to?]}) #: Linker::Guard
        # `subclasses` is Ruby's own only while code is not reloaded. Otherwise Rails hides the classes that it has unloaded.
        MODEL = PATH.guard({"ActiveSupport::DescendantsTracker" => %i[descendants], "Class" => %i[subclasses]}) #: Linker::Guard

        # Where the subject's rules are, in order. Nil where only the gem can say.
        #: (Hash[untyped, Array[Integer]], untyped) -> Array[Integer]?
        def self.positions(index, subject)
          kind = subject.is_a?(Module) ? subject : subject.class
          return unless SUBJECT.covers?(kind)

          model = defined?(::ActiveRecord::Base) && kind < ::ActiveRecord::Base
          return if model && !MODEL.covers?(kind)

          positions = Native.values_of_kin(index, kind, !!model) or return
          own = index[subject] unless kind.equal?(subject)
          positions.concat(own) if own
          all = index[:all]
          positions.concat(all) if all
          positions.sort!
        end
      end
    end
  end
end
