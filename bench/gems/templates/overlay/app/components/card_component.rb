class CardComponent < ViewComponent::Base
  renders_one :footer

  def initialize(article:)
    @article = article
  end
end
