# frozen_string_literal: true

require "support/app_copy"

RSpec.describe "Deface", if: Gem.loaded_specs.key?("deface") do
  it "finds at a glance that a template has no overrides, and applies one that is added later" do
    report = AppCopy.built.copy.boot(<<~RUBY, before: 'require "deface"').value
      digests = -> { ["probes/show", "/probes/show.html", "other", nil].map { |virtual_path| Deface::Override.digest(virtual_path:) } }
      both = -> { digests.call == Roundhouse.stock(&digests) }
      searches = -> { 0.then { |count| TracePoint.new(:call) { count += 1 }.enable(target: Deface::Override.method(:find)) { visit } && count } }
      before = [visit[:body], searches.call, Roundhouse.stock(&searches), both.call]
      Deface::Override.new(virtual_path: "probes/show", name: "mark", insert_before: "erb", text: "<hr>")
      after = [visit[:body], both.call]
      ActiveSupport::Digest.hash_digest_class = OpenSSL::Digest::SHA512
      {before:, after: after << both.call}
    RUBY

    expect(report).to match(before: [satisfy { |body| !body.include?("<hr>") }, 0, be > 0, true], after: [/<hr>/, true, true])
  end
end
