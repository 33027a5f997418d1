# frozen_string_literal: true

require_relative "app"

module Bench
  # An app in fixtures/, run where it lies.
  class Fixture < App
    def root
      File.join(REPOSITORY, "fixtures", name)
    end

    private

    def inputs
      Dir.glob("{Gemfile,db/**/*.rb,app/{assets,javascript}/**/*}", base: root).map { File.join(root, _1) }
    end

    def prepare
      FileUtils.rm_f(Dir.glob("storage/production*", base: root).map { File.join(root, _1) })
      rails "db:prepare"
    end
  end
end
