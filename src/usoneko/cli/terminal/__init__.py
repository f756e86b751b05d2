"""Matches shown and played in the terminal. Each game has a module here, named as in the registry."""
