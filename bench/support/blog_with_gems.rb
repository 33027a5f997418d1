# frozen_string_literal: true

require_relative "generated_app"

module Bench
  # A copy of fixtures/blog, plus the gems, overlay/, setup.txt and seeds.rb in bench/gems/NAME.
  class BlogWithGems < GeneratedApp
    BLOG = File.join(REPOSITORY, "fixtures/blog")
    NAMES = Dir.children(File.join(REPOSITORY, "bench/gems")).sort.freeze

    private

    def recipe(path) = File.join(REPOSITORY, "bench/gems", name, path)

    def inputs = Dir.glob(recipe("{Gemfile,setup.txt,seeds.rb,overlay/**/*}")) + Dir.glob("#{BLOG}/{app,config,db}/**/*")

    def gems = File.read("#{BLOG}/Gemfile").gsub(/^gem "(roundhouse|stackprof)".*\n/, "") + super

    def prepare
      FileUtils.rm_rf(root)
      FileUtils.mkdir_p(root)
      FileUtils.cp_r(%w[Rakefile app bin config config.ru db vendor].map { File.join(BLOG, _1) }, root)
      File.write(File.join(root, "Gemfile"), gems)
      rails "db:prepare"
      File.foreach(recipe("setup.txt")) { |command| rails(*command.split) } if File.exist?(recipe("setup.txt"))

      FileUtils.cp_r(recipe("overlay/."), root) if Dir.exist?(recipe("overlay"))
      routes = File.join(root, "config/routes.rb")
      File.write(routes, File.read(routes).sub("\n", "\n  draw :gems\n")) if File.exist?(recipe("overlay/config/routes/gems.rb"))
      rails "db:migrate:primary", "db:schema:dump:primary", "assets:precompile"
      rails "runner", recipe("seeds.rb") if File.exist?(recipe("seeds.rb"))
    end
  end
end
