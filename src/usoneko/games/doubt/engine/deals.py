"""Exact sums over all the ways that faces can be dealt to a row of hidden pieces.

A deal is allowed when, for every j, the first j + 1 pieces hold no face more often than
`caps[j]` says. Its weight is the product of `weights[j, face]`. A state of the dynamic programme
is how many of each face have been dealt so far, as one mixed-radix number.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from usoneko.core.jit import jit
from usoneko.games.doubt.engine.layout import Bytes, Games, Ints
from usoneko.games.doubt.engine.rng import uniform

Doubles: TypeAlias = NDArray[np.float64]
_FITTING_ROUNDS = 4
_LEAST_WEIGHT = 1e-9


@jit
def _successors(caps: Ints) -> tuple[Ints, Ints]:
    """For each state, how many pieces it has dealt, and the state after each face (0 if not allowed)."""
    places = np.ones(5, np.int32)
    for face in range(4):
        places[face + 1] = places[face] * (min(caps[-1, face], len(caps)) + 1)
    dealt, after = np.zeros(places[4], np.int32), np.zeros((places[4], 4), np.int32)
    for state in range(places[4]):
        for face in range(4):
            dealt[state] += state % places[face + 1] // places[face]
        for face in range(4 if dealt[state] < len(caps) else 0):
            if state % places[face + 1] // places[face] < caps[dealt[state], face]:
                after[state, face] = state + places[face]
    return dealt, after


@jit
def _completions(dealt: Ints, after: Ints, weights: Doubles) -> Doubles:
    """The total weight of the ways to finish the deal from each state."""
    totals = np.zeros(len(dealt))
    for state in range(len(dealt) - 1, -1, -1):
        totals[state] = dealt[state] == len(weights)
        for face in range(4):
            if after[state, face]:
                totals[state] += weights[dealt[state], face] * totals[after[state, face]]
    return totals


@jit
def marginals(caps: Ints, weights: Doubles) -> Doubles:
    """Each piece's chance of each face; exactly 0 where no allowed deal has it."""
    dealt, after = _successors(caps)
    totals = _completions(dealt, after, weights)
    reached, chances = np.zeros(len(dealt)), np.zeros((len(weights), 4))
    reached[0] = 1 / totals[0]
    for state in range(len(dealt)):
        for face in range(4):
            if after[state, face]:
                flow = reached[state] * weights[dealt[state], face]
                reached[after[state, face]] += flow
                chances[dealt[state], face] += flow * totals[after[state, face]]
    return chances


@jit
def fit(caps: Ints, guesses: Doubles) -> Doubles:
    """Weights whose marginals are as near to the guesses as the caps allow.

    The guesses have the face counts priced in already, so as weights they would count them twice.
    """
    weights = guesses.copy()
    for _ in range(_FITTING_ROUNDS):
        chances = marginals(caps, weights)
        for piece in range(len(weights)):
            total = 0.0
            for face in range(4):
                if chances[piece, face] > 0:
                    weights[piece, face] *= (guesses[piece, face] / chances[piece, face]) ** 0.8
                    total += weights[piece, face]
            for face in range(4):
                weights[piece, face] = min(max(weights[piece, face] / total, _LEAST_WEIGHT), 1.0)
    return weights


@jit
def deal(worlds: Games, slots: Bytes, caps: Ints, weights: Doubles) -> None:
    """Deal faces to these slots in every world. Dropped pieces come out of their owner's hand."""
    dealt, after = _successors(caps)
    totals = _completions(dealt, after, weights)
    for index in range(len(worlds)):
        world, state = worlds[index], 0
        for piece in range(len(slots)):
            left, chosen = uniform(world) * totals[state], 0
            for face in range(4):
                if after[state, face] and totals[after[state, face]] > 0 and left >= 0:
                    chosen = face
                    left -= weights[piece, face] * totals[after[state, face]]
            state = after[state, chosen]
            world.face[slots[piece]] = chosen
            if world.dropped[slots[piece]]:
                world.hand[world.owner[slots[piece]], chosen] -= 1
