get "jobs", to: "jobs#show"
