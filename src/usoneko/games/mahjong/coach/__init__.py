"""Hints, reviews and lessons for Half Mahjong."""
