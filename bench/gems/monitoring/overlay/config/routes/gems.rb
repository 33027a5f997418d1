get "traces", to: "traces#show"
