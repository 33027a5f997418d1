ArticlePolicy = Struct.new(:user, :article) do
  def show? = article.user_id == user.id
end

ArticlePolicy::Scope = Struct.new(:user, :scope) do
  def resolve = scope.where(user_id: user.id)
end
