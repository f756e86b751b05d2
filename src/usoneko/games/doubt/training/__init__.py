"""Trains the Doubt Chess network by regularised policy gradients, in NumPy and Numba on one core."""
