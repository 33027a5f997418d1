Rails.application.routes.draw do
  root "pages#home"
  get "same/:id", to: "pages#same"
  get "differs/:aspect", to: "pages#differs"
  get "stream", to: "streams#show"
  post "session", to: "pages#sign_in"
  %w[busy crash die login members moved unlink unstable unstable_and_different].each { get _1, controller: "pages" }
end
