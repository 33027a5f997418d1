# frozen_string_literal: true

module Roundhouse
  # Rails compiles a template once for each set of locals. This predicts the sets, so that the work
  # can be done before the server forks. A wrong guess costs only memory, and a missed one is compiled on first use.
  class Preloads
    # @rbs @templates: Hash[String, Array[Reflection::Source]]
    # @rbs @locals: Hash[String, Array[Array[String]]]

    #: (Array[Compilation::Unit]) -> void
    def initialize(units)
      @templates = units.map(&:source).select(&:virtual_path).group_by { |source| source.virtual_path.to_s }
      @locals = Hash.new { |sets, virtual_path| sets[virtual_path] = [] }
      units.each do |unit|
        unit.partials.each { |partial| candidates(partial["name"], unit.source).each { |path| @locals[path] << partial["locals"].uniq.sort } }
      end
    end

    #: (Reflection::Source) -> Array[Array[String]]
    def for(source)
      directory, base = File.split(source.virtual_path.to_s)
      return [[]] unless base.start_with?("_")

      (@locals["#{directory}/#{base}"] + for_a_model(directory, base.delete_prefix("_"))).uniq.sort
    end

    private

    # A bare name is looked up under the controller, which is most often the caller's own folder.
    #: (String, Reflection::Source) -> Array[String]
    def candidates(name, caller)
      directory, base = File.split(name.delete_prefix("/"))
      return ["#{directory}/_#{base}"] if name.include?("/")

      sibling = "#{File.dirname(caller.virtual_path.to_s)}/_#{base}"
      @templates.key?(sibling) ? [sibling] : @templates.keys.select { |path| path.end_with?("/_#{base}") }
    end

    # `render @article` and `render @articles` reach articles/_article without naming it.
    #: (String, String) -> Array[Array[String]]
    def for_a_model(directory, variable)
      return [] unless File.basename(directory) == ::ActiveSupport::Inflector.pluralize(variable)

      [[variable], [variable, "#{variable}_counter", "#{variable}_iteration"]]
    end
  end
end
