"""The static site: the same service under Pyodide, and the builder that packs it."""
