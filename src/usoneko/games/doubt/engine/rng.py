"""Random numbers for compiled code. Each game carries its own stream, so a copy replays it."""

import numpy as np

from usoneko.core.jit import inner
from usoneko.games.doubt.engine.layout import Floats, Game


@inner
def random_bits(game: Game) -> int:
    """32 random bits, by SplitMix64."""
    game.random += np.uint64(0x9E3779B97F4A7C15)
    bits = game.random
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(bits >> np.uint64(32)))


@inner
def below(game: Game, limit: int) -> int:
    return random_bits(game) * limit >> 32


@inner
def uniform(game: Game) -> float:
    return random_bits(game) * (1.0 / 4294967296.0)


@inner
def draw(game: Game, weights: Floats, start: int, stop: int) -> int:
    """An index from start up to stop, in proportion to its weight."""
    total = 0.0
    for index in range(start, stop):
        total += weights[index]
    left = uniform(game) * total
    chosen = start
    for index in range(start, stop):
        if weights[index] > 0:
            chosen = index
            left -= weights[index]
            if left < 0:
                break
    return chosen
