production:
  adapter: sqlite3
  database: data.sqlite3
