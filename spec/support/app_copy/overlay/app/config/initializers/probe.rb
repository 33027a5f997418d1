Rails.application.routes.prepend { get "probe", to: "probes#show" }
