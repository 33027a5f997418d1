# frozen_string_literal: true

require "support/app_copy"
require_relative "linker/patches"

RSpec.describe "linking" do
  patches = File.expand_path("linker/patches", __dir__)
  load_patches = "require #{patches.inspect}"

  before(:context) { @stock = AppCopy.built.boot("Patches.after_boot", before: load_patches, env: {"DISABLE_ROUNDHOUSE" => "1"}).value }

  # The outer one's `super` would reach the inner one, whose call of its stock method would reach the outer one's.
  it "gives no class two stock methods of one name, but where the inner definition is never reached or never calls its own" do
    repeated = AppCopy.built.boot(<<~RUBY).value
      ObjectSpace.each_object(Class).flat_map do |klass|
        klass.ancestors.flat_map { |mod| mod.private_instance_methods(false).grep(/^_roundhouse_stock_/) }.tally.select { |_, count| count > 1 }.keys
      end.uniq.sort
    RUBY
    expect(repeated).to eq %w[_roundhouse_stock_call _roundhouse_stock_keys _roundhouse_stock_log_process_action]
  end

  {"before" => ["Patches.finish_boot", "Patches.before_boot"], "after" => ["Patches.after_boot", nil]}.each do |moment, (script, setup)|
    context "with a patch made #{moment} boot" do
      before(:context) { @lowered = AppCopy.built.boot(script, before: "#{load_patches}; #{setup}").value }

      Patches::ALL.each do |style, (_, text)|
        it "gives way to #{style}, and links again if that is undone" do
          stock, lowered = [@stock, @lowered].map { |results| results.fetch(style.to_sym) }
          expect(lowered[:patched]).to include(**stock[:patched].slice(:status, :body), linked: include("lookup"))
          expect(lowered[:patched]).to include(text ? {body: include(text)} : {status: 500})
          expect(lowered[:undone]).to stock[:undone] ? include(body: AppCopy::PAGE, folded: AppCopy::FOLDED, unlinked: {}) : be_nil
        end
      end

      it "unlinks only the paths that a patch touches, and says where it is" do
        expect(@lowered.dig(:"reopening the helper", :patched)).to include(
          folded: AppCopy::FOLDED.grep(/helper/), unlinked: include(links: /\AActionView::Helpers::UrlHelper#link_to is overridden at \S*patches.rb:\d+\z/)
        )
      end
    end
  end

  context "in a running app" do
    before(:context) do
      @boot = AppCopy.built.boot(<<~RUBY)
        rechecks = lambda do |&work|
          count = 0
          TracePoint.new(:call) { |point| count += 1 if point.method_id == :recheck }.enable(&work)
          count
        end
        {
          requests: forked { rechecks.call { 2.times { %w[/probe /probe.json /missing].each { |path| visit(path) } } } },
          first_use: forked do
            klass = Class.new
            rechecks.call { [klass.singleton_class, klass].each { |mod| Roundhouse::Linker::Watcher.watch(mod, [:name]) } }
          end,
          habits: forked do
            ProbesController.before_action do
              self.class.helper_method(:title, :label, :format)
              ActionView::Base.include(ActionView::Helpers)
              Class.new { include Comparable; def to_s = "" }.new.extend(Enumerable)
            end
            [rechecks.call { 2.times { visit } }, visit]
          end,
          patch: forked { rechecks.call { ApplicationHelper.define_method(:link_to) {} } },
          logged: forked { 2.times { ActionView::Helpers::UrlHelper.define_method(:link_to) {} } },
          caller: forked do
            seen = nil
            ActionView::Base.include(Module.new { define_singleton_method(:included) { |_| seen = caller } })
            seen.grep(%r{lib/roundhouse/})
          end,
          hooks: forked do
            seen = []
            ApplicationHelper.extend(Module.new { define_method(:method_added) { |name| seen << name } })
            ApplicationHelper.define_method(:greeting) {}
            chained = Class.new
            chained.singleton_class.alias_method(:earlier_method_added, :method_added)
            chained.define_singleton_method(:method_added) { |name| earlier_method_added(name).tap { seen << name } }
            chained.define_method(:farewell) {}
            seen
          end,
          ractor: forked do
            ractor = Ractor.new { Class.new { include Comparable; def word = "ran" }.new.extend(Enumerable).word }
            ractor.respond_to?(:value) ? ractor.value : ractor.take
          end,
          frozen: forked do
            ActionView::Helpers::TagHelper.freeze
            ActionView::Helpers::TagHelper::TagBuilder.prepend(Module.new { def tag_option(...) = super.upcase })
            visit
          end,
          failing: forked do
            Roundhouse::Runtime::Links::PATH.on_change { raise "out of order" }
            ApplicationHelper.include(Module.new)
            visit
          end,
          stock: [Roundhouse.stock { visit }, visit]
        }
      RUBY
    end

    let(:seen) { @boot.value }

    it "checks nothing again when it starts to watch a class" do
      expect(@boot.value[:first_use]).to eq 0
    end

    it "checks again after a patch, and not for a request" do
      expect(seen).to include(patch: be > 0, requests: 0)
    end

    it "does not check again for what apps define, include and extend on every request" do
      expect(seen[:habits]).to match [0, include(body: AppCopy::PAGE, folded: AppCopy::FOLDED)]
    end

    it "logs a path's unlinking once" do
      expect(@boot.log.grep(/unlinked links .*#link_to is overridden/).size).to eq 1
    end

    it "stays out of the caller that `included` sees, and leaves an app's own hooks working" do
      expect(seen).to include(caller: [], hooks: %w[greeting farewell])
    end

    it "lets another Ractor define, include and extend" do
      expect(seen[:ractor]).to eq "ran"
    end

    it "gives way to a patch though the helper's module is frozen" do
      expect(seen[:frozen]).to include(body: include('CLASS="BADGE"'), folded: [])
    end

    it "drops a path that fails to link, and does not fail the app's own code" do
      expect(seen[:failing]).to include(body: AppCopy::PAGE, unlinked: {links: "RuntimeError: out of order"})
    end

    it "runs stock for the length of Roundhouse.stock" do
      expect(seen[:stock]).to match [include(body: AppCopy::PAGE, folded: [], linked: []), include(body: AppCopy::PAGE, folded: AppCopy::FOLDED)]
    end
  end
end
