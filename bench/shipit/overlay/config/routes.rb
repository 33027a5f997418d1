Rails.application.routes.draw do
  mount Shipit::Engine, at: "/"
end
