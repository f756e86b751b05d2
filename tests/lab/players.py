"""Cheap players whose behaviour the tests know, named as `module:factory`."""

import os
import random

RANDOM = "tests.lab.players:Random"
RESIGNER = "tests.lab.players:Resigner"
DOUBT_FIRST = "usoneko.games.doubt.bots.first_opponent:FirstOpponent"
MAHJONG_FIRST = "usoneko.games.mahjong.bots.first_opponent:FirstOpponent"


class Random:
    def __init__(self, seed):
        self.rng = random.Random(seed)

    def act(self, view):
        return self.rng.choice(view.legal)


class Resigner:
    def act(self, view):
        return "resign"


class Cheat:
    def act(self, view):
        return "a1-a9"


class Broken:
    def act(self, view):
        return 1 / 0


class Fatal:
    def act(self, view):
        os._exit(1)
