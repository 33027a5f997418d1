# frozen_string_literal: true

desc "Build the extension, then run the specs"
task spec: :compile do
  sh "rspec"
end
