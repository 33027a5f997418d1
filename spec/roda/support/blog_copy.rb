# frozen_string_literal: true

require "bundler"
require "fileutils"
require "open3"
require "tmpdir"

# A copy of fixtures/roda_blog with its database, run in other processes.
class BlogCopy
  REPOSITORY = File.expand_path("../../..", __dir__)
  SCRATCH = File.realpath(Dir.mktmpdir("roundhouse-roda"))
  Run = Data.define(:out, :err, :code)
  at_exit { FileUtils.rm_rf(SCRATCH) }

  def self.prepared = @prepared ||= new("#{REPOSITORY}/fixtures/roda_blog", except: %w[storage .roundhouse]).tap { |app| app.run("-S", "rake", "db:prepare") }

  attr_reader :root

  def initialize(source = BlogCopy.prepared.root, except: [])
    @root = Dir.mktmpdir("blog", SCRATCH)
    FileUtils.cp_r((Dir.children(source) - except).map { |name| File.join(source, name) }, root)
  end

  def edit(name) = tap { File.write("#{root}/#{name}", yield(File.read("#{root}/#{name}"))) }

  def run(*argv, env: {})
    out, err, status = Open3.capture3({"RACK_ENV" => "production", "DATABASE_URL" => nil, "LC_ALL" => "C.UTF-8", **env}, RbConfig.ruby, *argv, chdir: root)
    Run.new(out, err, status.exitstatus)
  end

  def roundhouse(*argv, env: {}) = run("#{REPOSITORY}/exe/roundhouse", *argv, env:)
end
