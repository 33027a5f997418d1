# frozen_string_literal: true

require "support/lanes"

# `generates "article_path(1)", "/articles/1"` evaluates the Ruby in a view, in both lanes.
module UrlExamples
  def self.extended(group)
    group.define_method(:url_scene) do |ruby, env: {}, **options|
      env = {"action_dispatch.routes" => Rails.application.routes, **env}
      scene("<%== [#{ruby}].join(' ') %>", assigns: {article: Article.find(1), comment: Comment.find(2)}, env:, **options)
    end
  end

  def generates(ruby, url, note = nil, **options)
    it(["#{ruby} is #{url}", note].compact.join(" ")) { expect(url_scene(ruby, **options)).to match_stock.with_body(url).fast(:urls) }
  end

  def leaves_to_rails(ruby, url, **options)
    it("#{ruby} is #{url}, written by Rails") { expect(url_scene(ruby, **options)).to match_stock.with_body(url).on_stock_rails }
  end

  def refuses(ruby, error, message, skipping:, **options)
    it("#{ruby} raises #{error}") { expect(url_scene(ruby, **options)).to match_stock.raising(error, message).skipping(skipping) }
  end
end
