"""Live matches: seats, clocks, bots' turns and the store. Knows no HTTP and no particular game."""
