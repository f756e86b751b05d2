"""Arena, balance studies, training and research adapters."""
