class ArticleList < Phlex::HTML
  include Phlex::Rails::Helpers::FormWith
  include Phlex::Rails::Helpers::LinkTo
  include Phlex::Rails::Helpers::Routes

  def initialize(articles)
    @articles = articles
  end

  def view_template
    @articles.each do |article|
      p { link_to(article_path(article)) { article.title } }
      form_with(model: article) { |form| form.text_field :title }
    end
  end
end
