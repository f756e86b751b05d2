"""Balance studies: one bot plays itself under many sets of rules."""
