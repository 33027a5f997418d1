# frozen_string_literal: true

require_relative "../extension"

module Roundhouse
  module Reflection
    # The classes and modules that an app's sources define, with their ancestry.
    class Classes
      # @rbs @paths: Set[String]

      NAME = Module.instance_method(:name) #: UnboundMethod
      # Any other could not be written in RBS.
      PLAIN_NAME = /\A[A-Z]\w*(::[A-Z]\w*)*\z/ #: Regexp

      # The text of the app's own RBS files.
      #: (String) -> Array[String]
      def self.signatures(root) = Dir.glob("sig/**/*.rbs", base: root).map { |file| File.read(File.join(root, file), encoding: "UTF-8").scrub }

      #: (Array[Source]) -> void
      def initialize(sources)
        @paths = sources.to_set(&:path)
      end

      # `others` are wanted too, wherever they are defined. The block adds what the framework knows of each.
      #: (Array[untyped]) { (untyped, String) -> Hash[Symbol, untyped] } -> Hash[String, Hash[Symbol, untyped]]
      def describe(others)
        own = ObjectSpace.each_object(Module).select { |mod| (file = file_of(mod)) && @paths.include?(file) }
        all = Set.new.compare_by_identity
        (own + others.select { |mod| file_of(mod) }).each { |mod| gather(mod, all) }
        all.to_h { |mod| [NAME.bind_call(mod), ancestry(mod, all).merge(yield(mod, file_of(mod).to_s))] }
      end

      private

      # With whatever its declaration in RBS must mention.
      #: (untyped, Set[untyped]) -> void
      def gather(mod, all)
        return unless all.add?(mod)

        outer = NAME.bind_call(mod).rpartition("::").first
        gather(Object.const_get(outer), all) unless outer.empty?
        parent = superclass_of(mod)
        gather(parent, all) if parent
      end

      # Ruby's own may be generic, or declared with another superclass.
      #: (untyped) -> Class?
      def superclass_of(mod)
        parent = mod.superclass if Class === mod
        parent if parent && file_of(parent)&.end_with?(".rb") && !file_of(parent)&.start_with?(RbConfig::CONFIG["rubylibdir"])
      end

      # Nil unless its name leads to it. The module is not asked, since a deprecated constant's proxy would warn.
      #: (untyped) -> String?
      def file_of(mod)
        name = NAME.bind_call(mod)
        return unless name&.match?(PLAIN_NAME) && Object.const_defined?(name) && !Object.autoload?(name[/\w+/]) && Native.same?(Object.const_get(name), mod)

        Object.const_source_location(name)&.first
      rescue NameError
        nil # A private constant.
      end

      #: (untyped, Set[untyped]) -> Hash[Symbol, untyped]
      def ancestry(mod, all)
        foreign = !@paths.include?(file_of(mod).to_s)
        {
          is_module: !(Class === mod), is_foreign: foreign,
          superclass: (superclass_of(mod)&.then { |parent| NAME.bind_call(parent) } unless foreign),
          ancestors: mod.ancestors.select { |ancestor| all.include?(ancestor) }.map { |ancestor| NAME.bind_call(ancestor) }
        }
      end
    end
  end
end
