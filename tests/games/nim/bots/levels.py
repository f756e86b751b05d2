"""Level 1 takes one stone at a time, and the others leave a multiple of four when they can."""

from typing import NamedTuple

YARDSTICKS = {}


class Player(NamedTuple):
    perfect: bool

    def act(self, view):
        return f"take {(self.perfect and view.left % 4) or 1}"


def level(level, seed, effort):
    return Player(level > 1)


def warm_up(announce):
    pass
