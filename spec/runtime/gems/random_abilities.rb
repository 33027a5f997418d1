# frozen_string_literal: true

# Runs inside an app that has CanCanCan, and returns what abilities_spec.rb checks.

ActiveRecord::Base.establish_connection(adapter: "sqlite3", database: ":memory:")
ActiveRecord::Base.lease_connection.execute("CREATE TABLE animals (id integer primary key, type text, legs integer)")
define = ->(name, value) { Object.const_set(name, value) }
furry = define.call(:Furry, Module.new)
animal = define.call(:Animal, Class.new(ActiveRecord::Base))
mammal = define.call(:Mammal, Class.new(animal) { prepend furry })
dog = define.call(:Dog, Class.new(mammal))
bird = define.call(:Bird, Class.new(animal))
odd = define.call(:Odd, Class.new { define_singleton_method(:ancestors) { [self, furry] } })
ability = Class.new { include CanCan::Ability }

rex = dog.create!(legs: 4)
targets = [:all, :report, furry, animal, mammal, dog, bird, odd, Object, Comparable, String, dog.find(rex.id), "text", rex.singleton_class]
subjects = [*targets, rex, bird.new(legs: 2), odd.new, nil, {any: [bird, rex]}, {rex => bird}]
actions = %i[manage read show update destroy]

answers = lambda do
  random = Random.new(3)
  Array.new(150) do
    asked = []
    rules = ability.new
    random.rand(1..6).times do |number|
      rule = [%i[can can cannot].sample(random:), actions.sample(random:), targets.sample(random.rand(1..2), random:)]
      verdict = random.rand(2) == 0
      case random.rand(5)
      when 0 then rules.public_send(*rule, legs: 4)
      when 1 then rules.public_send(*rule) { asked.push(number) && verdict }
      when 2 then rules.public_send(*rule, :legs)
      else rules.public_send(*rule)
      end
    end
    Array.new(12) do
      [rules.can?([*actions, "show"].sample(random:), subjects.sample(random:), [nil, nil, :legs, :type].sample(random:)), asked.dup]
    rescue => error
      [error.class.name, asked.dup]
    end
  end.flatten(1)
end

listed = lambda do
  rules, names = ability.new.tap { |all| all.can(:read, furry) }, []
  trace = TracePoint.new(:call) { |point| names << point.binding.local_variable_get(:subject).class.name }
  trace.enable(target: CanCan::Ability.instance_method(:alternative_subjects)) { [mammal.new, odd.new, :report].each { |subject| rules.can?(:read, subject) } }
  names
end

rules = ability.new.tap { |all| all.can(:read, :report) }
late = [rules.can?(:read, bird), rules.tap { rules.can(:read, define.call(:Owl, Class.new(bird))) }.can?(:read, bird)]

{late:, lowered: answers.call, stock: Roundhouse.stock(&answers), listed: {stock: Roundhouse.stock(&listed), lowered: listed.call}}
