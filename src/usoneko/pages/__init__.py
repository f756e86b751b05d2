"""Templates, scripts and styles, for every host."""
