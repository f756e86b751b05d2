"""The printable set of Half Mahjong."""
