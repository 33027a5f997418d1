# frozen_string_literal: true

require_relative "assumptions"
require_relative "guard"
require_relative "replacement"
require_relative "verifier"

module Roundhouse
  class Linker
    # One lowering at run time: the definitions it swaps in, and all that it assumes.
    # Modules are named by strings, so that declaring a path loads nothing of Rails.
    class FastPath
      # @rbs @passive: bool
      # @rbs @replacements: Array[Replacement]
      # @rbs @guards: Array[Guard]
      # @rbs @folded: Hash[Symbol, Guard]
      # @rbs @callbacks: Array[^() -> void]
      # @rbs @linked: bool
      # @rbs @verifier: Verifier?
      # @rbs @comparable: ^(untyped) -> untyped

      attr_reader :name #: Symbol
      attr_reader :assumptions #: Assumptions
      # What a view's class must leave to Rails, on a path that folds helpers.
      attr_reader :view_guard #: Guard?

      # A passive path changes nothing by itself, so it stays linked inside `Roundhouse.stock`.
      #: (Symbol, ?passive: bool) -> void
      def initialize(name, passive: false)
        @name = name
        @passive = passive
        @assumptions = Assumptions.new
        @replacements = []
        @guards = []
        @folded = {}
        @callbacks = []
        @linked = false
        @verifier = nil
        @comparable = :itself.to_proc
      end

      # Swaps in each method of `with` for the one of the same name in `owner`. An override's `super` lands in it,
      # and it reaches Rails' own as `_roundhouse_stock_NAME`. A method that Rails lacks is added, and removed again on unlinking.
      #: (String, with: Module) -> void
      def replaces(owner, with:)
        names = with.instance_methods(false) + with.private_instance_methods(false)
        # An alias calls the stock method that its original saves, so originals go in first.
        names.sort.partition { |name| with.instance_method(name).original_name == name }.flatten.each do |name|
          assumptions.replaces(owner, name)
          @replacements << Replacement.new(owner, name, with)
        end
      end

      # Covers the objects whose class takes each of these methods from the module named. `chains` is for a method whose `super` is
      # skipped too, and lists every module that may define it, outermost first. An empty list means that none may, and one that
      # starts with `Definition::ANY` allows overrides in front.
      # Methods that are `generated` have no source of their own to check, so the caller assumes their generator.
      #: (Hash[String, Array[Symbol]], ?singletons: bool, ?chains: Hash[Symbol, Array[String]], ?generated: Array[Symbol]) -> Guard
      def guard(methods, singletons: false, chains: {}, generated: [])
        methods.each { |owner, names| (names - generated).each { |name| assumptions.replaces(owner, name) } }
        chains.each { |name, owners| (owners - [Definition::ANY]).each { |owner| assumptions.replaces(owner, name) } }
        Guard.new(self, methods, singletons:, chains:).tap { |guard| @guards << guard }
      end

      # Declares helpers that the compiler folds. A fold skips the helper itself, as well as what `view` guards.
      #: (String, Array[Symbol], view: Guard) -> void
      def folds(owner, helpers, view:)
        @view_guard = view
        helpers.each { |helper| @folded[helper] = guard(view.guarded.merge(owner => [helper]) { |_, old, new| old + new }) }
      end

      #: () -> Hash[Symbol, Guard]
      def site_guards = @folded

      #: (Symbol) -> Guard
      def site_guard(helper) = @folded.fetch(helper)

      # Runs whenever the path is linked, unlinked or checked again. Caches are dropped here.
      #: () { () -> void } -> void
      def on_change(&block)
        @callbacks << block
      end

      # For results that rightly differ in part between two runs.
      #: () { (untyped) -> untyped } -> void
      def verifies_by(&block)
        @comparable = block
      end

      #: () -> bool
      def passive? = @passive

      #: () -> bool
      def linked? = @linked

      # False while this fiber works out stock's answer for verification.
      #: () -> bool
      def active? = @linked && (Verifier::CHECKS.empty? || !Verifier.stock?)

      # Whether the next results may be checked, so that what a check needs is worth keeping.
      #: () -> bool?
      def verifying? = @verifier&.in_run?

      # Returns `result`, unless it is checked against the block's and differs. Nil is a refusal, so it is never checked.
      #: (untyped) { () -> untyped } -> untyped
      def verified(result, &stock)
        verifier = @verifier
        (verifier && !result.nil? && verifier.due?) ? verifier.check(self, result, @comparable, &stock) : result
      end

      #: () -> Obstacle?
      def obstacle = assumptions.obstacle

      #: () -> void
      def watch = assumptions.watch

      # For a module that is about to be frozen. Until the path is linked, its definitions pass each call on.
      #: () -> void
      def install_ahead = obstacle || @replacements.each(&:install)

      #: (Verifier?) -> void
      def link(verifier)
        @verifier = verifier
        @replacements.each(&:install)
        # Before the caches are dropped, or another thread could fill one again from an old verdict.
        @guards.each(&:forget)
        @callbacks.each(&:call)
        @linked = true
        @guards.each(&:forget)
      end

      #: () -> void
      def unlink
        was_linked, @linked = @linked, false
        @guards.each(&:forget)
        # Even if it was not linked: undoing an alias chain puts a specialised definition back.
        @replacements.each(&:uninstall)
        @callbacks.each(&:call) if was_linked
      end
    end
  end
end
