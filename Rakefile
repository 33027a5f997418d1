# frozen_string_literal: true

# The tasks are in rakelib/. Run them as `bin/run bundle exec rake TASK`; `-T` lists them.

task default: :spec
