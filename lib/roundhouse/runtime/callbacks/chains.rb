# frozen_string_literal: true

require_relative "chain_source"

module Roundhouse
  module Runtime
    module Callbacks
      # `run_callbacks`, for controllers, models, jobs and the executor alike. Each chain runs as straight code.
      #
      # The code hangs on the sequence that Rails compiles, and Rails drops that whenever the chain changes.
      module Chains
        CALLBACKS = "ActiveSupport::Callbacks"
        TEMPLATES = %w[MethodCall ObjectCall InstanceExec0 InstanceExec1 InstanceExec2 ProcCall].freeze #: Array[String]

        # Of distinct sources. An app that makes chains without end runs the rest on Rails.
        LIMIT = 4096

        module Runner
          #: (untyped, ?untyped) ?{ () -> untyped } -> untyped
          def run_callbacks(kind, type = nil, &)
            return _roundhouse_stock_run_callbacks(kind, type, &) unless PATH.active?

            chain = __callbacks[kind.to_sym]
            code = chain._roundhouse_code if !type && ::ActiveSupport::Callbacks::CallbackChain === chain
            return code.run(self, &) if code
            return (yield if block_given?) if chain.empty?

            sequence = chain.compile(type)
            code = sequence._roundhouse_code || Chains.compile(chain, type, sequence)
            code ? code.run(self, &) : _roundhouse_stock_run_callbacks(kind, type, &)
          end
        end

        module Chain
          #: () -> untyped
          def _roundhouse_code = @all_callbacks&._roundhouse_code
        end

        module Sequence
          #: () -> untyped
          def _roundhouse_code = @roundhouse_code
        end

        PATH = Linker::FastPath.new(:callbacks) #: Linker::FastPath
        PATH.replaces CALLBACKS, with: Runner
        PATH.replaces "#{CALLBACKS}::CallbackChain", with: Chain
        PATH.replaces "#{CALLBACKS}::CallbackSequence", with: Sequence
        PATH.assumptions.tap do |assume|
          assume.skips "#{CALLBACKS}::CallbackChain", :compile, :each, :empty?
          assume.skips "#{CALLBACKS}::CallbackSequence", :before, :after, :around, :skip?, :final?, :expand_call_template, :invoke_before, :invoke_after
          assume.skips "#{CALLBACKS}::Callback", :initialize, :compiled, :apply, :conditions_lambdas, :current_scopes
          %w[Before After].each { |filter| assume.skips "#{CALLBACKS}::Filters::#{filter}", :initialize, :call, :apply }
          assume.skips "#{CALLBACKS}::Filters::Around", :initialize, :apply
          assume.skips "#{CALLBACKS}::CallTemplate.", :build
          TEMPLATES.each { |template| assume.skips "#{CALLBACKS}::CallTemplate::#{template}", :expand, :make_lambda, :inverted_lambda }
          owner, name = RailsVersion.default_terminator
          assume.skips owner, name
          assume.inlines("ActionController::Base", :terminator) { |base| base._process_action_callbacks.config[:terminator] }
          assume.skips "AbstractController::Callbacks::ActionFilter", :before, :after, :around
        end

        @classes = {}

        # Equal chains share a class, and each has an instance that holds its procs and objects.
        #: (untyped, untyped, untyped) -> untyped
        def self.compile(chain, type, sequence)
          return if @classes.size >= LIMIT || sequence.frozen?

          source = ChainSource.new(chain.select { |callback| type.nil? || callback.kind == type })
          # Another thread has changed the chain.
          return unless chain.compile(type).equal?(sequence)

          code = source.held.give_to((@classes[source.ruby] ||= Class.new { class_eval(source.ruby, __FILE__, __LINE__) }).new)
          sequence.instance_variable_set(:@roundhouse_code, code)
        end
      end
    end
  end
end
