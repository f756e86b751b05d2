"""The printable set of Doubt Chess."""
