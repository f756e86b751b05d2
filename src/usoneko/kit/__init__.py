"""Printable sets."""
