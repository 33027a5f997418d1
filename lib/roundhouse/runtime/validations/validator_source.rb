# frozen_string_literal: true

require_relative "../records/traits"
require_relative "validators"

module Roundhouse
  module Runtime
    module Validations
      # Writes one of Rails' validators as Ruby, for its chain of callbacks. Behind its guard, `validates :body, length: {minimum: 10}` becomes:
      #
      #   given = target.send(:body)
      #   blank = given.blank?
      #   @o0.validate_each(target, :body, given) unless Native.class_of(given).equal?(String) && given.length >= 10
      #
      # A test has no effects, and is true only for a value that passes. Any other goes to Rails' validator, which makes the error,
      # and which alone asks a method or a proc for an option.
      class ValidatorSource
        # @rbs @validator: untyped
        # @rbs @held: Held
        # @rbs @own: String

        OPERATORS = {greater_than: ">", greater_than_or_equal_to: ">=", equal_to: "==", less_than: "<", less_than_or_equal_to: "<=", other_than: "!="}.freeze #: Hash[Symbol, String]
        LENGTHS = {is: "==", minimum: ">=", maximum: "<="}.freeze #: Hash[Symbol, String]
        TEXT = "::Roundhouse::Native.class_of(given).equal?(::String)"
        SCALAR = "(#{TEXT} || ::Integer === given || ::Symbol === given || true.equal?(given) || false.equal?(given))".freeze #: String

        # Nil for a custom validator, which is called in place.
        #: (untyped, Held) -> String?
        def self.of(validator, held)
          guard, kind = Validators.kind_of(validator)
          new(validator, held).ruby(guard, kind) if guard && kind && guard.covers?(validator) && validator.attributes.all?(Symbol) && fixed?(validator.options)
        end

        #: (untyped) -> bool
        def self.fixed?(options) = options.instance_of?(Hash) && options.frozen? && !options.default && !options.default_proc
        private_class_method :fixed?

        #: (untyped, Held) -> void
        def initialize(validator, held)
          @validator, @held, @own = validator, held, held.add(validator)
        end

        # Apps take attributes out of a gem's validator, and give it other options.
        #: (Linker::Guard, Symbol) -> String
        def ruby(guard, kind)
          names = @validator.attributes
          same = names.each_with_index.map { |name, index| "#{literal(name)}.equal?(names[#{index}])" }
          <<~RUBY
            if #{hold(guard)}.covers?(#{@own}) && #{hold(options)}.equal?(#{@own}.options) && #{["(names = #{@own}.attributes).size == #{names.size}", *same].join(" && ")}
              #{names.map { |name| attribute(name, kind) }.join("\n")}
            else
              #{@own}.send(:validate, target)
            end
          RUBY
        end

        private

        #: () -> untyped
        def options = @validator.options

        # Rails asks every value whether it is blank, which loads an association.
        #: (Symbol, Symbol) -> String
        def attribute(name, kind)
          symbol = literal(name)
          read = "target.read_attribute_for_validation(#{symbol})"
          read = "#{hold(Validators::READER)}.covers?(target) ? target.send(#{symbol}) : #{read}" if Validators::READER
          body = (kind == :confirmation) ? confirmation(name) : check(name, kind)
          body = "blank = given.blank?\n#{options[:allow_blank] ? "unless blank\n#{body}\nend" : body}"
          "given = #{read}\n#{options[:allow_nil] ? "unless given.nil?\n#{body}\nend" : body}"
        end

        #: (Symbol, Symbol) -> String
        def check(name, kind)
          test = __send__(kind, name)
          prepare = "given = #{@own}.__send__(:prepare_value_for_validation, given, target, #{literal(name)})\n" if kind == :numericality
          "#{prepare}#{@own}.validate_each(target, #{literal(name)}, given)#{" unless #{test}" if test}"
        end

        # Rails asks twice whether the value is blank, and each answer may cost a query. The validator asks a blank one the second time.
        #: (Symbol) -> String
        def presence(_name) = "!blank && (#{TEXT} || !given.blank?)"

        #: (Symbol) -> String
        def absence(_name) = "(nil.equal?(given) || #{TEXT}) && !given.present?"

        #: (Symbol) -> String
        def column_presence(name) = "#{no_association(name)} && #{presence(name)}"

        #: (Symbol) -> String
        def column_absence(name) = "#{no_association(name)} && #{absence(name)}"

        #: (Symbol) -> String?
        def length(_name)
          limits = options.slice(*LENGTHS.keys).select { |_, limit| limit }
          return unless limits.values.all? { |limit| (Integer === limit || Float === limit) && limit >= 0 }

          test = [TEXT, *limits.map { |option, limit| "given.length #{LENGTHS[option]} #{literal(limit)}" }].join(" && ")
          (limits.keys == [:maximum] && options[:allow_nil].nil? && options[:allow_blank].nil?) ? "nil.equal?(given) || (#{test})" : test
        end

        # Any number but an integer is rounded to its column first, which `number_validations` does.
        #: (Symbol) -> String?
        def numericality(_name)
          range = options.fetch(:in, 0..)
          tests = comparisons(Integer)
          return unless tests && [nil, true, false].include?(options[:only_integer]) && integers?(range)

          tests += %i[odd even].select { |option| options.key?(option) }.map { |option| "given.#{option}?" }
          ["::Integer === given", *tests, *("given.in?(#{hold(range)})" if options.key?(:in))].join(" && ")
        end

        #: (Symbol) -> String?
        def comparison(_name)
          tests = comparisons(Integer, Float)
          ["(::Integer === given || ::Float === given)", "!blank", *tests].join(" && ") if tests
        end

        #: (Symbol) -> String?
        def format(_name)
          pattern = options[:with] || options[:without]
          "#{TEXT} && #{"!" unless options[:with]}#{hold(pattern)}.match?(given)" if Native.class_of(pattern).equal?(Regexp)
        end

        #: (Symbol) -> String?
        def inclusion(_name) = membership("")

        #: (Symbol) -> String?
        def exclusion(_name) = membership("!")

        #: (Symbol) -> String?
        def acceptance(_name)
          accepted = options[:accept]
          return "#{SCALAR} && #{hold(accepted)}.include?(given)" if Native.class_of(accepted).equal?(Array)

          "#{SCALAR} && #{hold(accepted)} == given" if [String, TrueClass, Integer].include?(Native.class_of(accepted))
        end

        # Whatever is associated is validated by Rails' validator.
        #: (Symbol) -> String
        def associated(_name) = "nil.equal?(given) && #{hold(Validators::PERSISTED)}.covers?(target)"

        # Rails sends no query for unchanged values that a unique index covers, and keeps the list of those once it has looked.
        #: (Symbol) -> String?
        def uniqueness(name)
          columns = [*options[:scope], name]
          return if options[:conditions] || options.key?(:case_sensitive) || !columns.all?(Symbol)

          unchanged = columns.map { |column| "!target.attribute_changed?(#{hold(column.name)}) && !target.read_attribute(#{hold(column.name)}).nil?" }
          unchanged.unshift("#{hold(options[:scope])} == #{hold(options[:scope].dup)}") if Array === options[:scope]
          ["::Roundhouse::Native.variable(#{@own}, :@covered)&.include?(#{hold(name.name)})", "#{hold(Validators::PERSISTED)}.covers?(target)",
            "target.persisted?", *columns.map { |column| no_association(column) }, *unchanged].join(" && ")
        end

        # The second field may be read only once, so the error is made here.
        #: (Symbol) -> String
        def confirmation(name)
          field = literal(:"#{name}_confirmation")
          <<~RUBY
            repeated = target.public_send(#{field})
            unless repeated.nil? || #{@own}.__send__(:confirmation_value_equal?, target, #{literal(name)}, given, repeated)
              caption = target.class.human_attribute_name(#{literal(name)})
              target.errors.add(#{field}, :confirmation, **#{hold(options.except(:case_sensitive))}.merge(attribute: caption))
            end
          RUBY
        end

        # The members are looked at each time, since an app may add to its list.
        #: (String) -> String?
        def membership(negation)
          members = options[:in] || options[:within]
          listed = Native.class_of(members).equal?(Array)
          return unless listed || integers?(members)

          "#{listed ? SCALAR : "::Integer === given"} && #{hold(members)}.equal?(#{@own}.__send__(:delimiter)) && #{negation}#{hold(members)}.#{listed ? "include?" : "cover?"}(given)"
        end

        # Nil if a limit is of another class.
        #: (*Class) -> Array[String]?
        def comparisons(*classes)
          limits = options.slice(*OPERATORS.keys)
          limits.map { |option, limit| "given #{OPERATORS[option]} #{literal(limit)}" } if limits.values.all? { |limit| classes.include?(Native.class_of(limit)) }
        end

        #: (untyped) -> bool
        def integers?(range) = Native.class_of(range).equal?(Range) && Integer === (range.begin || range.end) && Integer === (range.end || range.begin)

        #: (Symbol) -> String
        def no_association(name) = "!::Roundhouse::Runtime::Records::Traits.of(target.class)._reflect_on_association(#{literal(name)})"

        #: (untyped) -> String
        def literal(value) = (Integer === value || (Symbol === value && value.match?(/\A[a-z_]\w*\z/))) ? value.inspect : hold(value)

        #: (untyped) -> String
        def hold(object) = @held.add(object)
      end
    end
  end
end
