resources :letters, only: %i[index show create]
