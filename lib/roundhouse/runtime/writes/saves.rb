# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Writes
      # From `save` to the choice between an INSERT and an UPDATE, in two methods where Rails has seven that each pass on their keywords.
      # An override in the model stays in front. A gem that stands between Rails' modules gets those modules' own methods.
      module Saves
        SAVE = [Linker::Definition::ANY, *%w[Suppressor Transactions Validations Persistence].map { |name| "ActiveRecord::#{name}" }].freeze #: Array[String]
        WRITE = [Linker::Definition::ANY, *%w[Timestamp Callbacks Persistence].map { |name| "ActiveRecord::#{name}" }].freeze #: Array[String]

        module Suppressor
          #: (**untyped) ?{ (untyped) -> untyped } -> untyped
          def save(**options, &block)
            return _roundhouse_stock_save(**options, &block) unless SAVING.covers?(self)
            return true if ::ActiveRecord::Suppressor.registry[self.class.name]

            with_transaction_returning_status do
              next false unless perform_validations(options)

              begin
                options.empty? ? create_or_update(&block) : create_or_update(**options, &block)
              rescue ::ActiveRecord::RecordInvalid
                false
              end
            end
          end

          #: (**untyped) ?{ (untyped) -> untyped } -> untyped
          def save!(**options, &block)
            return _roundhouse_stock_save!(**options, &block) unless INSISTING.covers?(self)
            return true if ::ActiveRecord::Suppressor.registry[self.class.name]

            with_transaction_returning_status do
              next raise_validation_error unless perform_validations(options)

              saved = options.empty? ? create_or_update(&block) : create_or_update(**options, &block)
              saved || raise(::ActiveRecord::RecordNotSaved.new("Failed to save the record", self))
            end
          end
        end

        module Timestamp
          private

          #: (?touch: untyped, **untyped) ?{ (untyped) -> untyped } -> untyped
          def create_or_update(touch: true, **options, &block)
            return _roundhouse_stock_create_or_update(touch:, **options, &block) unless WRITING.covers?(self)

            @_touch_record = touch
            _run_save_callbacks do
              _raise_readonly_record_error if readonly?
              !destroyed? && (new_record? ? _create_record(&block) : _update_record(&block)) != false
            end
          end
        end

        PATH = Linker::FastPath.new(:saves) #: Linker::FastPath
        PATH.replaces "ActiveRecord::Suppressor", with: Suppressor
        PATH.replaces "ActiveRecord::Timestamp", with: Timestamp

        SAVING = PATH.guard({}, chains: {save: SAVE}) #: Linker::Guard
        INSISTING = PATH.guard({}, chains: {save!: SAVE}) #: Linker::Guard
        WRITING = PATH.guard({}, chains: {create_or_update: WRITE}) #: Linker::Guard
      end
    end
  end
end
