# frozen_string_literal: true

require "roundhouse/settings"

RSpec.describe Roundhouse::Settings do
  def settings(**options) = described_class.new(double(root: "/srv/app", config: double(roundhouse: options)))

  {"1" => true, "true" => true, "yes" => true, "" => false, "0" => false, " False " => false, "off" => false}.each do |given, disabled|
    it "reads DISABLE_ROUNDHOUSE=#{given.inspect} as #{disabled}" do
      stub_const("ENV", {"DISABLE_ROUNDHOUSE" => given})
      expect(described_class.disabled?).to be disabled
    end
  end

  {"1" => 1.0, "TRUE" => 1.0, "on" => 1.0, "0.001" => 0.001, "" => 0.0, "no" => 0.0}.each do |given, rate|
    it "reads ROUNDHOUSE_VERIFY=#{given.inspect} as #{rate}" do
      stub_const("ENV", {"ROUNDHOUSE_VERIFY" => given})
      expect(settings.verify_rate).to eq rate
    end
  end

  %w[2 -1 5% NaN].each do |given|
    it "refuses ROUNDHOUSE_VERIFY=#{given}" do
      stub_const("ENV", {"ROUNDHOUSE_VERIFY" => given})
      expect { settings.verify_rate }.to raise_error(Roundhouse::Error, /must be 1, or a rate/)
    end
  end

  it "switches off only what is false, and refuses what is neither true nor false" do
    expect(settings(tags: false, links: true).switched_off(%i[tags links urls])).to eq [:tags]
    expect { settings(tags: "false").switched_off([:tags]) }.to raise_error(Roundhouse::Error, 'config.roundhouse.tags is "false"; it must be true or false')
  end

  ["app/views/admin", "./app/views/admin/", "/srv/app/app/views/admin", "app/views/admin/*", "app/*/{admin,staff}", "**/admin/**/*.erb", %r{/admin/}].each do |pattern|
    it "excludes what lies under #{pattern.inspect}" do
      names = %w[app/views/admin/users/show.html.erb app/views/administrators/show.html.erb]
      expect(names.map { |name| settings(exclude: pattern).exclude?(name) }).to eq [true, false]
    end
  end

  it "excludes an engine inside the app by its folder or by its gem's name" do
    allow(Gem).to receive(:loaded_specs).and_return("shop" => double(full_gem_path: "/srv/app/engines/shop"))
    expect(%w[engines/shop shop:app/views app/views].map { |pattern| settings(exclude: [pattern]).exclude?("shop:app/views/a.erb") }).to eq [true, true, false]
  end
end
