"""Hints, reviews and lessons for Doubt Chess."""
