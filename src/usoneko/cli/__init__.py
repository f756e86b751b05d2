"""The `usoneko` command."""
