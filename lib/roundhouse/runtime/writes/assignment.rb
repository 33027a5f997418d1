# frozen_string_literal: true

require_relative "../shared/table"

module Roundhouse
  module Runtime
    module Writes
      # One attribute of `new`, `update` or `assign_attributes`. The writer is called as ever, but its name is made only once.
      module Assignment
        module Attributes
          private

          #: (untyped, untyped) -> untyped
          def _assign_attribute(name, value)
            writer = WRITERS[name] || Assignment.learn(self, name) if (Symbol === name || name.instance_of?(String)) && PATH.active?
            return _roundhouse_stock__assign_attribute(name, value) unless writer

            begin
              public_send(writer, value)
            rescue NoMethodError
              Assignment.missing(self, name, value)
            end
          end
        end

        PATH = Linker::FastPath.new(:assignment) #: Linker::FastPath
        PATH.replaces "ActiveModel::AttributeAssignment", with: Attributes

        WRITERS = Table.new

        # Called while a writer's NoMethodError is being rescued, which may be the writer's own mistake.
        #: (untyped, Symbol | String, untyped) -> untyped
        def self.missing(record, name, value)
          raise if record.respond_to?(:"#{name}=")
          raise ::ActiveModel::UnknownAttributeError.new(record, name.to_s) unless RailsVersion.missing_writer_hook?

          record.__send__(:attribute_writer_missing, name.to_s, value)
        end

        # Only the name of a method is kept, and never a key that a request has made up.
        #: (untyped, untyped) -> Symbol?
        def self.learn(record, name)
          writer = :"#{name}="
          WRITERS.store(name, writer) if Native.class_of(record).method_defined?(writer)
        end
      end
    end
  end
end
