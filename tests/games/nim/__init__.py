"""Nim, the least that a game's folder can hold. docs/adding-a-game.md uses it as its example."""
