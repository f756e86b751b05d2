"""What the PettingZoo and OpenSpiel adapters are built from. None of it is public."""
