"""The network: its inputs, its layers, and what its outputs mean."""
