"""The tree search of the ISMCTS yardstick."""

import math

import numpy as np

from usoneko.core.jit import inner, jit
from usoneko.games.doubt.engine.kernel import apply, legal, play_out
from usoneko.games.doubt.engine.layout import MAX_ACTIONS, NOBODY, Bytes, Game, Games, Ints
from usoneko.games.doubt.engine.rng import uniform

_EXPLORATION = 0.7
_ACTION, _MOVER, _CHILD, _SIBLING, _PARENT, _VISITS, _WINS, _OFFERS = range(8)


@inner
def _select(game: Game, tree: Ints, node: int, actions: Ints, count: int, marks: Bytes) -> int:
    """The child to follow, or -1 - i where actions[i] has no child yet."""
    for index in range(count):
        marks[actions[index]] = 1
    best, best_score, child = 0, -1.0, tree[node, _CHILD]
    while child:
        if marks[tree[child, _ACTION]]:
            marks[tree[child, _ACTION]] = 0
            tree[child, _OFFERS] += 1
            bonus = _EXPLORATION * math.sqrt(math.log(tree[child, _OFFERS]) / tree[child, _VISITS])
            score = tree[child, _WINS] / tree[child, _VISITS] + bonus
            if score > best_score:
                best, best_score = child, score
        child = tree[child, _SIBLING]
    untried = 0
    for index in range(count):
        if marks[actions[index]]:
            marks[actions[index]] = 0
            untried += 1
            if uniform(game) * untried < 1:
                best = -1 - index
    return best


@jit
def most_visited(worlds: Games, iterations: int) -> int:
    tree, nodes = np.zeros((iterations + 1, 8), np.int32), 1
    actions, marks = np.empty(MAX_ACTIONS, np.int32), np.zeros(4 << 16, np.int8)
    trials = np.empty(1, worlds.dtype)
    for iteration in range(iterations):
        trials[0] = worlds[iteration % len(worlds)]
        game, node = trials[0], 0
        while game.winner == NOBODY:
            child = _select(game, tree, node, actions, legal(game, actions), marks)
            if child < 0:
                tree[nodes, _ACTION], tree[nodes, _MOVER] = actions[-1 - child], game.turn
                tree[nodes, _PARENT], tree[nodes, _SIBLING] = node, tree[node, _CHILD]
                tree[nodes, _OFFERS], tree[node, _CHILD] = 1, nodes
                node, nodes = nodes, nodes + 1
                apply(game, tree[node, _ACTION])
                break
            node = child
            apply(game, tree[node, _ACTION])
        play_out(game, actions)
        worlds[iteration % len(worlds)]["random"] = game.random
        while node:
            tree[node, _VISITS] += 1
            tree[node, _WINS] += game.winner == tree[node, _MOVER]
            node = tree[node, _PARENT]
    best = child = tree[0, _CHILD]
    while child:
        if (tree[child, _VISITS], tree[child, _WINS]) > (tree[best, _VISITS], tree[best, _WINS]):
            best = child
        child = tree[child, _SIBLING]
    return int(tree[best, _ACTION])
