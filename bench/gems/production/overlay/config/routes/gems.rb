devise_for :users
resource :account, only: %i[show update]
