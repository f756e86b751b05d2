"""Live matches: seats, clocks and bots' turns. The host supplies a `Store` and a `Compute`."""
