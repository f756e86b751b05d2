"""What a game is, and what all games share: errors, text, records, keys."""
