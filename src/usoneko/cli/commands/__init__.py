"""One module for each command. It defines `command`, or `group()` if there is a subcommand for each game."""
