# frozen_string_literal: true

require "stringio"
require "tmpdir"
require "roundhouse/cli"

RSpec.describe Roundhouse::CLI do
  # Outside any app, so that no command gets as far as booting one in this process.
  def roundhouse(*argv)
    out, err = StringIO.new, StringIO.new
    code = Dir.mktmpdir { |empty| Dir.chdir(empty) { described_class.run(argv, out:, err:) } }
    [code, out.string, err.string]
  end

  it "lists the commands" do
    expect(roundhouse("--help")).to match [0, include(*described_class::COMMANDS.keys), ""]
  end

  it "shows the version" do
    expect(roundhouse("--version")).to eq [0, "roundhouse #{Roundhouse::VERSION}\n", ""]
  end

  it "shows a command's options" do
    expect(roundhouse("compare", "--help")).to match [0, include("Usage: roundhouse compare", "--sign-in"), ""]
  end

  {
    [] => "Usage: roundhouse COMMAND",
    %w[biuld] => 'unknown command "biuld"',
    %w[compare] => "no Rails app in",
    %w[compare --fast] => "invalid option: --fast\nFor the options: roundhouse compare --help",
    %w[compare --limit -1] => "invalid argument: --limit -1",
    %w[compare articles] => '"articles" is not a path',
    %w[compare //elsewhere.test/] => "is not a path",
    %w[compare --host a/b] => '"a/b" is not a host name',
    %w[compare --sign-in nope.rb] => "the sign-in script nope.rb does not exist",
    %w[bench --format xml] => "invalid argument: --format xml",
    %w[bench --rounds 1] => "--rounds must be at least 2, not 1"
  }.each do |argv, message|
    it "exits with 2 for `#{["roundhouse", *argv].join(" ")}`" do
      expect(roundhouse(*argv)).to match [2, "", include(message)]
    end
  end

  it "exits with 2, not 1, on a crash" do
    require "roundhouse/app"
    allow(Roundhouse::App).to receive(:find).and_raise(TypeError, "oops")
    expect(roundhouse("compare")).to match [2, "", include("oops (TypeError)")]
  end
end
