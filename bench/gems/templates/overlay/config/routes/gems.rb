%w[haml slim component phlex simple].each { |name| get name, to: "styles##{name}" }
