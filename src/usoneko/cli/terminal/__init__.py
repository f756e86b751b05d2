"""Matches shown and played in the terminal. Each game draws itself, in its `terminal` part."""
