"""The rules of Half Mahjong: the referee, notation, options and views."""
