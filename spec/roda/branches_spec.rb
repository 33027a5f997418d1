# frozen_string_literal: true

require_relative "support/linked"
require "roundhouse/compilation"
require "roundhouse/reflection/source"

RSpec.describe Roundhouse::Runtime::Branches do
  include Linked

  words = ["a", "b", "aa", "a/b", "a/a", "1", "a.b", "it's", ""]
  matchers = [*words.map(&:inspect), "Integer", "String", '["a", "b"]', "%w[a/b a]", "/(a)(b)?/", '/\d+/', ":name", "true", "{method: :post}", "method_name"]
  segments = [*words, "007", "9" * 101, "1x", "ab", "é", "%2F"]

  # The app as written and lowered, and the number of calls that were lowered.
  def apps(routes, plugins = [], frozen: true)
    ruby = "proc do |r|\n  trail = []\n#{routes}\n  trail.inspect\nend\n"
    source = Roundhouse::Reflection::Source.new(name: "app.rb", path: __FILE__, kind: :routes, ruby:)
    facts = double(for: {sources: [{name: "app.rb", scope: "", ruby:, first_line: 1, kind: :routes}], scopes: {}, route_helpers: [], elements: [], settings: {}})
    compilation = Roundhouse::Compilation.new([source], facts)
    stub_const("Roundhouse::Sites", Module.new)
    eval(compilation.sites, TOPLEVEL_BINDING) # standard:disable Security/Eval
    [ruby, compilation.units.first.lowered || ruby].map do |text|
      app = Class.new(Roda) { def method_name = "b" }
      [:all_verbs, *plugins].each { |plugin| app.plugin(*plugin) }
      app.route(&eval(text)) # standard:disable Security/Eval
      (frozen ? app.freeze : app).app
    end
  end

  def answer(app, verb, path) = outcome { app.call({"REQUEST_METHOD" => verb, "PATH_INFO" => path.dup, "SCRIPT_NAME" => ""}) }

  # Each branch records all that it can see, and what it returned if it did not match.
  define_method(:tree) do |random, depth|
    Array.new(random.rand(1..4)) do
      verb = %w[on on on is get post patch root].sample(random:)
      given = (verb == "root") ? "" : matchers.sample([0, 1, 1, 1, 2, 3].sample(random:), random:).join(", ")
      body = "trail << [seen, r.captures.dup, r.remaining_path, r.matched_path]\n#{tree(random, depth - 1) if depth > 0}\ntrail.inspect"
      call = (random.rand(2).zero? || given.start_with?("{", "/")) ? "r.#{verb}(#{given})" : "r.#{verb} #{given}"
      "missed = #{call} do |*seen|\n#{body}\nend\ntrail << [missed, r.captures.dup, r.remaining_path]"
    end.join("\n")
  end

  {"a frozen app" => [], "plugins that change matching" => [:head, [:Integer_matcher_max, 5]], "a plugin that Roda cannot optimise" => [:pass]}.each do |kind, plugins|
    it "answers as Roda does for generated trees and paths, in #{kind}" do
      random = Random.new(RSpec.configuration.seed)
      60.times do
        routes = tree(random, 2)
        stock, lowered = apps(routes, plugins)
        120.times do
          path = [*("" if random.rand(20) > 0), *Array.new(random.rand(4)) { segments.sample(random:) }].join("/")
          request = [%w[GET GET POST PATCH HEAD].sample(random:), random.rand(2).zero? ? path : path.b]
          expect(answer(lowered, *request)).to eq(answer(stock, *request)), -> { "#{request.inspect} differs in:\n#{routes}" }
        end
      end
    end
  end

  it "matches without Roda's matchers" do
    _, lowered = apps(%(r.on("a") { r.on(Integer) { |id| r.get(%w[x y], String, /(z+)/) { |*rest| [id, *rest].inspect } } }))
    calls = calls_in { expect(answer(lowered, "GET", "/a/7/y/s/zz").last).to eq [%([7, "y", "s", "zz"])] }
    expect(calls & %i[on get if_match _match_string]).to be_empty
  end

  it "matches a plugin's verbs itself" do
    _, lowered = apps(%(r.put("a") { "put" }; r.delete("a") { "deleted" }))
    expect(calls_in { expect(answer(lowered, "DELETE", "/a").last).to eq ["deleted"] } & %i[put delete _verb]).to be_empty
  end

  it "leaves an app that is not frozen, and a constant of the app's own, to Roda" do
    _, unfrozen = apps(%(r.on("a") { "found" }), frozen: false)
    expect(calls_in { answer(unfrozen, "GET", "/a") }).to include(:on)

    stub_const("Shop", Module.new.tap { |shop| shop.const_set(:Integer, "b") })
    both = apps(%(module ::Shop; ROUTE = proc { |r| r.on(Integer) { "found" } }; end\n::Shop.send(:remove_const, :ROUTE).call(r)))
    expect(both.map { |app| [answer(app, "GET", "/b").last, answer(app, "GET", "/1").last] }).to all eq [["found"], ["[]"]]
  end
end
