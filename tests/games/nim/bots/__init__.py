"""Nim's computer players."""
