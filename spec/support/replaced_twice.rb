# frozen_string_literal: true

# Finds the methods that fast paths have replaced twice in one ancestry, in this process.
module ReplacedTwice
  # Each as "name: Outer, Inner".
  def self.pairs
    owners = replaced.group_by(&:last).transform_values { |methods| methods.map(&:first) }.select { |_, modules| modules.many? }
    all = owners.values.flatten
    ancestries = ObjectSpace.each_object(Module).map { |mod| Module.instance_method(:ancestors).bind_call(mod) & all }.uniq
    ancestries.product(owners.to_a).flat_map { |ancestors, (name, modules)| (ancestors & modules).each_cons(2).map { |pair| "#{name}: #{pair.join(", ")}" } }.uniq
  end

  # Not by the paths that other specs have made up.
  def self.replaced
    Roundhouse::Linker::Replacement.installed.keys.select do |owner, name|
      file, = Roundhouse::Linker::Definition.own(owner, name)&.source_location
      file&.include?("/roundhouse/runtime/") && owner.private_method_defined?(:"_roundhouse_stock_#{name}", false)
    end
  end
end
