devise_for :users
authenticate(:user) { resources :drafts, only: %i[index show] }
resources :reviews, only: %i[index show]
