# frozen_string_literal: true

require_relative "../shared/held"
require_relative "../validations/validator_source"

module Roundhouse
  module Runtime
    module Callbacks
      # Writes one chain of callbacks as Ruby. `before_action :sign_in, except: :index` becomes:
      #
      #   unless halted || (target.raise_on_missing_callback_actions ? @o0.before(target) : @o1.include?(target.action_name))
      #     target.send(:sign_in)
      #     halted = target.performed?
      #     target.send(:halted_callback_hook, @o2, @o3) if halted
      #   end
      class ChainSource
        # The callbacks up to one `around`, and that callback. The last level has none.
        # @rbs skip
        Level = Struct.new(:befores, :afters, :around)

        attr_reader :ruby #: String
        attr_reader :held #: Held

        #: (Array[untyped]) -> void
        def initialize(callbacks)
          @held = Held.new
          levels = levels_of(callbacks)
          body = levels.one? ? flat(levels.fetch(0)) : nested(levels)
          @ruby = <<~RUBY
            def run(target)
              halted = false
              value = nil
              #{body}
            end
          RUBY
        end

        private

        ACTION = "value = !halted && (!block_given? || yield)"

        #: (Array[untyped]) -> Array[untyped]
        def levels_of(callbacks)
          filters = ::ActiveSupport::Callbacks::Filters
          callbacks.each_with_object([Level.new([], [])]) do |callback, levels|
            case callback.compiled
            when filters::Before then levels.last.befores.push(callback)
            when filters::After then levels.last.afters.unshift(after(callback))
            else
              levels.last.around = callback
              levels << Level.new([], [])
            end
          end
        end

        #: (untyped) -> String
        def flat(level) = [befores(level), ACTION, *level.afters, "value"].join("\n")

        # As in Rails, one proc serves every `around`, and `level` says where it resumes. An `around` that is skipped leaves `level`
        # advanced, which shows if an outer one yields twice.
        #: (Array[untyped]) -> String
        def nested(levels)
          descent = levels.each_with_index.map do |level, index|
            "if !entered && level == #{index}\n#{befores(level)}\n#{level.around ? around(level.around, index) : ACTION}\nend"
          end
          ascent = levels.each_with_index.filter_map do |level, index|
            "if first <= #{index} && #{index} <= last\n#{level.afters.join("\n")}\nend" if level.afters.any?
          end
          <<~RUBY
            level = 0
            rest = proc do
              #{"first = level" if ascent.any?}
              entered = false
              #{descent.join("\n")}
              #{"last = level" if ascent.any?}
              #{ascent.reverse.join("\n")}
              value
            end
            rest.call
          RUBY
        end

        # Neighbours with no conditions share one `catch`. A condition must run outside it, as it does in Rails.
        #: (untyped) -> String
        def befores(level)
          runs = level.befores.chunk_while { |*pair| pair.all? { |callback| unconditional?(callback) && default?(callback.compiled.halted_lambda) } }
          runs.map { |callbacks| default?(callbacks.first.compiled.halted_lambda) ? abortable(callbacks) : before(callbacks.first) }.join("\n")
        end

        #: (Array[untyped]) -> String
        def abortable(callbacks)
          steps = callbacks.each_with_index.map { |callback, index| "running = #{index}\n#{validator(callback) || call(callback.filter, callback)}" }
          hooked = hold(callbacks.map { |callback| [callback.compiled.filter, callback.compiled.name] })
          <<~RUBY
            unless #{["halted", *objections(callbacks.first)].join(" || ")}
              running = nil
              catch(:abort) do
                #{steps.join("\n")}
                running = nil
              end
              if running
                halted = true
                target.send(:halted_callback_hook, *#{hooked}[running])
              end
            end
          RUBY
        end

        #: (untyped) -> String?
        def validator(callback) = (Validations::ValidatorSource.of(callback.filter, held) if callback.current_scopes == [:validate])

        #: (untyped) -> bool
        def unconditional?(callback) = %i[@if @unless].all? { |name| callback.instance_variable_get(name).empty? }

        #: (untyped) -> String
        def before(callback)
          filter = callback.compiled
          <<~RUBY
            unless #{["halted", *objections(callback)].join(" || ")}
              #{halting(filter.halted_lambda, call(callback.filter, callback))}
              target.send(:halted_callback_hook, #{hold(filter.filter)}, #{hold(filter.name)}) if halted
            end
          RUBY
        end

        #: (untyped) -> String
        def after(callback)
          tests = [*("halted" if callback.compiled.halting), *objections(callback)]
          "#{call(callback.filter, callback)}#{" unless #{tests.join(" || ")}" if tests.any?}"
        end

        #: (untyped, Integer) -> String
        def around(callback, index)
          <<~RUBY
            entered = !(#{["halted", *objections(callback)].join(" || ")})
            level = #{index + 1}
            if entered
              begin
                #{call(callback.filter, callback, "rest")}
              ensure
                level = #{index}
              end
            end
          RUBY
        end

        #: (untyped, String) -> String
        def halting(terminator, call)
          if same_code?(terminator, ::ActionController::Base._process_action_callbacks.config[:terminator])
            "#{call}\nhalted = target.performed?"
          else
            "halted = #{hold(terminator)}.call(target, -> { #{call} })"
          end
        end

        #: (untyped) -> bool
        def default?(terminator)
          usual = ::ActiveSupport::Callbacks::CallbackChain.new(nil, {}).config[:terminator]
          terminator.equal?(usual) || same_code?(terminator, usual)
        end

        #: (untyped, untyped) -> bool
        def same_code?(one, other) = Proc === one && Proc === other && one.source_location == other.source_location

        # The conditions, each written so that it is true when the callback must not run.
        #: (untyped) -> Array[String]
        def objections(callback)
          callback.instance_variable_get(:@if).map { |test| "!#{condition(test, callback)}" } +
            callback.instance_variable_get(:@unless).map { |test| condition(test, callback) }
        end

        #: (untyped, untyped) -> String
        def condition(test, callback)
          contexts = Validations::Validators.contexts_of(test) if callback.name == :validate
          return "(::Symbol === (context = target.validation_context) ? #{hold(contexts)}.include?(context) : #{call(test, callback)})" if contexts
          return call(test, callback) unless Native.class_of(test).equal?(::AbstractController::Callbacks::ActionFilter)

          actions = hold(test.instance_variable_get(:@actions))
          "(target.raise_on_missing_callback_actions ? #{call(test, callback)} : #{actions}.include?(target.action_name))"
        end

        # `send` and not `__send__`, as in Rails: a class may have its own.
        #: (untyped, untyped, ?String?) -> String
        def call(filter, callback, rest = nil)
          block = ", &#{rest}" if rest
          case filter
          when Symbol then "target.send(#{name(filter)}#{block})"
          when ::ActiveSupport::Callbacks::Conditionals::Value then "#{hold(filter)}.call(target, value#{block})"
          when Proc then call_proc(filter, callback, rest)
          else "#{filter ? hold(filter) : "target"}.send(#{name(callback.current_scopes.join("_").to_sym)}, target#{block})"
          end
        end

        # Rails says how many arguments the proc is given, since releases differ on optional ones.
        #: (Proc, untyped, String?) -> String
        def call_proc(filter, callback, rest)
          count = Integer(::ActiveSupport::Callbacks::CallTemplate.build(filter, callback).class.name[-1])
          return "raise(ArgumentError)" if count == 2 && !rest

          arguments = ["target", rest].first(count)
          "target.#{rest ? "send(:instance_exec, " : "instance_exec("}#{[*arguments, "&#{hold(filter)}"].join(", ")})"
        end

        #: (Symbol) -> String
        def name(symbol) = symbol.name.ascii_only? ? symbol.inspect : hold(symbol)

        #: (untyped) -> String
        def hold(object) = held.add(object)
      end
    end
  end
end
