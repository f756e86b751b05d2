"""Half Mahjong for the lab: tallies, encodings and the balance study."""
