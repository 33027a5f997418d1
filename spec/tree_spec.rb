# frozen_string_literal: true

require "tmpdir"
require "roundhouse/boot"
require "roundhouse/tree/draft"

RSpec.describe Roundhouse::Tree do
  let(:directory) { Dir.mktmpdir }
  let(:identity) { {"format" => 1, "roundhouse" => "1.0", "rails" => "8.1.0", "app" => "Blog::Application", "environment" => "production"} }

  after { FileUtils.rm_rf(directory) }

  def draft(text)
    source = {kind: :helper, input: "", key: "key", output: Roundhouse::Native.digest(text), shadowing: []}
    described_class::Draft.new(identity:, sources: {"a.rb" => source}, lowered: {"a.rb" => text}, sites: "# #{text}")
  end

  def publish(text) = draft(text).tap { |tree| tree.publish(directory) }.digest

  def read(as: identity) = described_class.open(directory, as).then { |tree| [tree.sites, *tree.lowered(:helper).map(&:ruby)] }

  describe "publishing" do
    it "shows a reader the old tree, whole, until the last step" do
      publish("old")
      seen = []
      %i[binwrite rename].each do |step|
        allow(File).to receive(step).and_wrap_original { |original, *arguments| original.call(*arguments).tap { seen << read } }
      end
      publish("new")
      expect(seen).to eq [["# old", "old"]] * 5 + [["# new", "new"]]
    end

    it "leaves the old tree, and no draft, when the disk fills" do
      old = publish("old")
      allow(File).to receive(:binwrite).and_raise(Errno::ENOSPC)
      expect { publish("new") }.to raise_error(Roundhouse::Error, /could not be written, and any earlier one is untouched/)
      expect([read, Dir.children(directory).sort]).to eq [["# old", "old"], [old, "current"].sort]
    end

    it "keeps the tree before for a server that is booting from it, and files that are not its own" do
      File.write("#{directory}/notes", "")
      digests = %w[first second third].map { |text| publish(text) }
      expect(Dir.children(directory)).to contain_exactly(*digests.last(2), "current", "notes")
    end

    it "mends a damaged tree" do
      File.write("#{directory}/#{publish("same")}/lowered/a.rb", "damaged")
      expect { publish("same") }.to change { read }.from(["# same"]).to(["# same", "same"])
    end
  end

  ["", "\xFF\0".b, "../elsewhere", "0" * 32].each do |pointer|
    it "refuses the pointer #{pointer.inspect}" do
      publish("text")
      File.binwrite("#{directory}/current", pointer)
      expect { read }.to raise_error(described_class::Unusable, /damaged \(manifest.json\)/)
    end
  end

  it "refuses a manifest that was edited" do
    File.write("#{directory}/#{publish("text")}/manifest.json", " ", mode: "a")
    expect { read }.to raise_error(described_class::Unusable, /damaged \(manifest.json\)/)
  end

  it "passes over a lowered file that cannot be read" do
    file = "#{directory}/#{publish("text")}/lowered/a.rb"
    File.delete(file)
    Dir.mkdir(file)
    expect(read).to eq ["# text"]
  end

  %w[format roundhouse rails app environment].each do |key|
    it "refuses a tree built for another #{key}" do
      publish("text")
      expect { read(as: identity.merge(key => "other")) }.to raise_error(described_class::Unusable, /built for #{key} #{identity[key]}, and this is other/)
    end
  end
end
