# frozen_string_literal: true

# Times the compiler's own phases on a generated app: ruby bench/compiler_scale.rb LINES. It needs no Rails.

require "json"
require_relative "../lib/roundhouse/extension"

# Each resource has a model, a controller and two templates, and belongs to the one before it, so types flow through the whole app.
class GeneratedFacts
  def initialize(lines)
    @count = lines / sources(0).sum { |source| source[:ruby].lines.size }
  end

  def to_h
    all = Array.new(@count) { |n| sources(n) }.flatten
    {
      sources: all, scopes: {}, route_helpers: Array.new(@count) { |n| "item#{n}_path" }, elements: %w[p], settings: {buttons: 5},
      app: {
        classes: Array.new(@count) { |n| classes(n) }.reduce({}, :update), templates: all.filter_map { |source| source[:virtual_path] },
        framework: {view: %w[render link_to], controller: %w[params redirect_to render]}
      }
    }
  end

  private

  def classes(n)
    model = {
      attributes: {id: "::Integer", title: "::String", rank: "::Integer?"}, has_schema: true, scopes: %w[ranked], partial: "items#{n}/item",
      associations: {parent: {class: "Item#{[n - 1, 0].max}", is_optional: true}, children: {class: "Item#{[n + 1, @count - 1].min}", is_collection: true}}
    }
    {
      "Item#{n}" => {role: :model, ancestors: ["Item#{n}"], model:},
      "Items#{n}Controller" => {role: :controller, ancestors: ["Items#{n}Controller"], view_folder: "items#{n}"}
    }
  end

  def sources(n)
    [
      {name: "item#{n}.rb", kind: :code, ruby: model(n)}, {name: "items#{n}_controller.rb", kind: :code, ruby: controller(n)},
      template("items#{n}/index", "@output_buffer.append=(render(@items))\n" * 2),
      template("items#{n}/_item", %(@output_buffer.append=(link_to(item.label1, item#{n}_path(item), class: "c#{n}"))\n@output_buffer.append=(tag.p(item.parent&.title))\n) * 8)
    ].map { |source| {scope: "", first_line: 1, **source} }
  end

  def template(path, body) = {name: "#{path}.erb", kind: :template, virtual_path: path, ruby: "def template(local_assigns)\n#{body}end\n"}

  def model(n)
    methods = Array.new(8) { |m| <<~RUBY }
      def label#{m}(prefix = "")
        names = children.ranked.where(rank: #{m}).map { |child| child.title.strip }
        return title if names.empty?

        @label#{m} ||= "\#{prefix}\#{parent&.label#{(m + 1) % 8}(title)} \#{names.join}"
      end
    RUBY
    "class Item#{n}\nscope :ranked, -> { order(:rank) }\n#{methods.join}end\n"
  end

  def controller(n)
    actions = Array.new(4) { |a| <<~RUBY }
      def action#{a}
        @items = Item#{n}.ranked.includes(:parent).limit(#{a + 10})
        @item = Item#{n}.find(params[:id])
        redirect_to item#{n}_path(@item) if @item.label#{a}.empty?
      end
    RUBY
    "class Items#{n}Controller\n#{actions.join}end\n"
  end
end

def peak_bytes = File.read("/proc/self/status")[/^VmHWM:\s*(\d+)/, 1].to_i * 1024

lines = Integer(ARGV.fetch(0))
input = JSON.generate(GeneratedFacts.new(lines).to_h)
before = peak_bytes
started = Process.clock_gettime(Process::CLOCK_MONOTONIC)
plan = Roundhouse::Native::Plan.new(input)
output = plan.emit("{}")
seconds = Process.clock_gettime(Process::CLOCK_MONOTONIC) - started
bytes = peak_bytes - before
inference = JSON.parse(output).fetch("inference")
abort "Inference did not converge." unless inference["converged"]
printf "%9d lines  %7.3f s  %5.2f µs a line  %5d bytes a line  %d iterations\n", lines, seconds, seconds * 1e6 / lines, bytes / lines, inference["iterations"]
