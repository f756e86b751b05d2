"""The Doubt Chess opponent. Importing this package loads nothing, and so needs no Numba."""
