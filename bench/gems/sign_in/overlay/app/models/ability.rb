class Ability
  include CanCan::Ability

  def initialize(user)
    can :read, Comment, article: {user_id: user.id} if user
  end
end
