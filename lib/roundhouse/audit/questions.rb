# frozen_string_literal: true

require_relative "../reflection/models"

module Roundhouse
  module Audit
    # Seven ways in which an app can be hard to make fast, each answered with the places where this one is.
    module Questions
      # For each code, the question, and what the thing costs.
      ALL = {
        "indifferent-access" => ["HashWithIndifferentAccess used directly", "Each read converts its key in Ruby, each copy converts every value, and JSON of one is not written natively"],
        "method-missing" => ["method_missing", "YJIT cannot compile such a call, its result has no type, and on a view it stops the check for missing routes"],
        "varying-classes" => ["STI, polymorphic and delegated types", "Each row's class is looked up, preloads are grouped by Rails, and calls on the records see several classes"],
        "define-method" => ["DSLs that call define_method", "These methods have no inferred types, and each call goes through a block"],
        "rails-components" => ["Action Cable, Text and Storage", "Their queries, URLs and partials are lowered; their own code runs as written"],
        "raw-arel" => ["Raw Arel", "Rails builds these nodes on every call. The query still runs from a plan, unless it has a node that plans do not cover"],
        "string-eval" => ["eval of strings", "The compiler cannot read this code, so it has no folded sites, types or findings"]
      }.freeze #: Hash[String, [String, String]]

      #: (Build) -> Array[Hash[String, untyped]]
      def self.answers(build)
        # A gem that only brings helpers is no part of the app.
        roots = build.units.select { |unit| unit.source.kind == :code }.map { |unit| build.roots.root_of(unit.name) }.uniq
        units = build.units.select { |unit| roots.include?(build.roots.root_of(unit.name)) }
        places = units.flat_map { |unit| unit.notes("constructs").map { |note| unit.locate(note) } } + subclasses(build)
        by_code = places.uniq { |place| place.values_at("name", "file", "line") }.group_by { |place| place["name"] }
        ALL.map do |code, (question, cost)|
          {"code" => code, "question" => question, "cost" => cost, "places" => by_code.fetch(code, []).map { |place| place.slice("file", "line", "column", "excerpt") }}
        end
      end

      # Those that share their superclass's table.
      #: (Build) -> Array[Hash[String, untyped]]
      def self.subclasses(build)
        units = build.units.to_h { |unit| [unit.source.path, unit] }
        Reflection::Models.all.reject(&:base_class?).sort_by(&:name).filter_map do |model|
          path, line = Object.const_source_location(model.name)
          units[path.to_s]&.locate({"name" => "varying-classes", "line" => line, "column" => 0, "call" => ""})
        rescue NameError
          nil
        end
      end

      private_class_method :subclasses
    end
  end
end
