"""Doubt Chess."""
