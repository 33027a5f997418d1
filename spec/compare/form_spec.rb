# frozen_string_literal: true

require "uri"
require "roundhouse/compare/form"

RSpec.describe Roundhouse::Compare::Form do
  let(:html) { <<~HTML }
    <form action="/search"><input name="q"></form>
    <form action="/session" method="post">
      <input type="hidden" name="token" value="a b"> <input name="user[name]" value="old"> <input name="off" value="1" disabled>
      <input type="checkbox" name="yes" checked> <input type="checkbox" name="no"> <input type="submit" name="commit" value="Go">
      <select name="first"><option>x</option><option>y</option></select>
      <select name="chosen"><option>x</option><option value="2" selected>y</option></select>
      <textarea name="text">
    hi</textarea>
    </form>
  HTML

  it "sends what a browser would, from the form that has the fields" do
    form = described_class.find(html, ["user[name]"])
    expect([form.verb, form.action, form.encode("user[name]" => "Ada")])
      .to eq ["POST", "/session", "token=a+b&yes=on&first=x&chosen=2&text=hi&user%5Bname%5D=Ada"]
  end

  it "empties the fields that are typed into, or fills them in" do
    form = described_class.all(%(#{html}<form><input name="to" type="email"><input name="n" type="number" value="3"><input name="r" readonly></form>))
    expect(form.map(&:emptied)).to eq [{"q" => ""}, {"user[name]" => "", "text" => ""}, {"to" => "", "n" => ""}]
    expect(form.drop(1).map(&:filled)).to eq [{"user[name]" => "old0", "text" => "hi0"}, {"to" => "sample@example.com", "n" => "3"}]
  end

  it "finds none when the fields are in different forms" do
    expect(described_class.find(html, %w[q token])).to be_nil
  end
end
