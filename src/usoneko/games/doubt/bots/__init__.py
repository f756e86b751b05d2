"""The computer players of Doubt Chess: levels and yardsticks."""
