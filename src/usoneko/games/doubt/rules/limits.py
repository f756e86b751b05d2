"""When a game counts as undecidable, which the first player loses."""

REPETITION_LIMIT = 4  # times that the same pieces stand on the same squares
QUIET_LIMIT = 100  # moves and drops, by both players, since the start or the last removal
MOVE_LIMIT = 400  # moves and drops in the game
