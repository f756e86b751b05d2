"""The Half Mahjong engine: Numba kernels over flat records, and the Python that drives them."""
