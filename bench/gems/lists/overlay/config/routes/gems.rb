get "searches", to: "lists#search"
get "pages", to: "lists#pages"
