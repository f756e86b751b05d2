"""Puzzles whose answers can be proved from the player's view alone."""
