# frozen_string_literal: true

require "support/app_copy"

RSpec.describe "loading a lowered helper" do
  let(:app) { AppCopy.built.copy }
  let(:file) { app.path("app/helpers/badges_helper.rb") }
  let(:script) { <<~RUBY }
    view = ApplicationController.helpers
    failure = (view.failing_badge rescue $!.backtrace.first)
    visit.merge(origin: view.badge_origin, frozen: view.caption_literal_frozen?, failure:, defined_at: view.method(:failing_badge).source_location)
  RUBY
  let(:as_written) do
    {body: AppCopy::PAGE, origin: [file, File.dirname(file), 13, true], frozen: false, failure: start_with("#{file}:17:in"), defined_at: [file, 16]}
  end
  let(:templates) { AppCopy::FOLDED.grep(/erb/) }

  def with_bootsnap(more = nil)
    app.edit("config/boot.rb") { |ruby| %(#{ruby}require "bootsnap"\nBootsnap.setup(cache_dir: "#{AppCopy::SCRATCH}/bootsnap")\n#{more}) }
  end

  it "keeps its path, its lines and whether its literals are frozen" do
    expect(app.boot(script).value).to include(**as_written, folded: AppCopy::FOLDED)
  end

  it "comes ahead of Bootsnap, and leaves nothing lowered in Bootsnap's cache" do
    with_bootsnap
    lanes = [{"DISABLE_ROUNDHOUSE" => "1"}, {}, {"DISABLE_ROUNDHOUSE" => "1"}].map { |env| app.boot(script, env:).value }
    expect(lanes).to match [include(**as_written, folded: []), include(**as_written, folded: AppCopy::FOLDED), include(**as_written, folded: [])]
  end

  it "freezes its literals when Ruby is told to freeze them all" do
    boot = app.boot(script, before: "RubyVM::InstructionSequence.compile_option = {frozen_string_literal: true}")
    expect(boot.value).to include(**as_written, frozen: true, folded: AppCopy::FOLDED)
  end

  it "freezes its literals when Bootsnap freezes the app's" do
    skip "this Bootsnap cannot" if Gem.loaded_specs.fetch("bootsnap").version < Gem::Version.new("1.26")
    with_bootsnap("Bootsnap.enable_frozen_string_literal(app_only: true)")
    expect(app.boot(script).value).to include(**as_written, frozen: true, folded: AppCopy::FOLDED)
  end

  it "stands aside for a hook that rewrites source" do
    boot = app.boot(before: <<~RUBY)
      def (RubyVM::InstructionSequence).load_iseq(path)
        compile(File.read(path).sub('"badge"', '"pill"'), path, path) if path.end_with?("badges_helper.rb")
      end
    RUBY
    expect(boot.value).to include(body: AppCopy::PAGE.sub("badge", "pill"), folded: templates)
  end
end
