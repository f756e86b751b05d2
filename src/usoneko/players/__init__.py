"""A player apart from any one device: their devices, their file, and being erased."""
