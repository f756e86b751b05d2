"""The computer players of Half Mahjong: levels and yardsticks."""
