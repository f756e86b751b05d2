"""Half Mahjong."""
