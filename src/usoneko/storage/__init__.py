"""The store, in SQLite: a `Database`, its migrations, and one module of queries for each feature."""
