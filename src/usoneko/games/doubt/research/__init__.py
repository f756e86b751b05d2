"""Doubt Chess for the lab: tallies, encodings and the balance study."""
