"""The games, one folder each, and the registry that finds their parts."""
