"""Tools for people at a real table."""
