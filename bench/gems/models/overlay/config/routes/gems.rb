resources(:shops, only: []) { resources :items, only: %i[index show create update destroy] }
