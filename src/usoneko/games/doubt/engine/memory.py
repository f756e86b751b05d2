"""What earlier matches say about one opponent: which conduct goes with which face, and when they doubt.

Every face is shown when a game ends, so each past position is a labelled example. A small logistic model
is fitted to them. It only ever gets a bounded share of the belief, so a trap that takes games to lay
gains little.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from usoneko.games.doubt.engine.from_view import positions
from usoneko.games.doubt.engine.layout import (
    HABITS,
    KNOWN_MOVES,
    MAX_SIZE,
    SLOTS,
    Flags,
    Floats,
    Game,
    Games,
    Ints,
    goal_steps,
)
from usoneko.games.doubt.rules.events import Ended, by_game, first_seat
from usoneko.games.doubt.rules.view import View

GAMES_KEPT = 20
_FADING = 0.85  # the weight of a game against the one after it
_MOST_SAY, _HALF_SAY_AFTER = 0.75, 1.5  # its share of the belief, and the games that earn half of that
_HABIT_GAMES = 1.5  # habits are worth at most this many games, as the network is used to a match's worth
# Their habits of lying are left out: the network takes a known liar for beaten, and stops trying.
_DOUBTING = np.arange(HABITS) < KNOWN_MOVES
_STEPS, _RATE, _MOMENTUM, _SHRINKAGE = 120, 1.2, 0.9, 0.004


class Memory(NamedTuple):
    say: float
    coefficients: Floats  # by feature and face
    habits: Ints

    def mixed(self, game: Game, guesses: Floats) -> Floats:
        """The network's guess at each piece, moved towards what this opponent has done before."""
        remembered = _softmax(_features(game[None])[0] @ self.coefficients)[: len(guesses)]
        return ((1 - self.say) * guesses + self.say * remembered).astype(np.float32)


def learn(past: Sequence[View]) -> Memory | None:
    """From a seat's last views of its matches, oldest first. None if no game in them was played."""
    ended = [(view, game) for view in past for game in by_game(view.events) if isinstance(game[-1], Ended)]
    examples, habits = [], []
    for view, events in ended[-GAMES_KEPT:]:
        games, side = positions(view.options, events), int(view.seat == first_seat(events))
        hidden = (games["owner"] == side) & (games["square"] != 0) & (games["shown"] == 0)
        if games["moves"][-1] > 1 and hidden.any():
            examples.append((_features(games)[hidden], games["face"][hidden], _interest(games, side)[hidden]))
            habits.append(games["habits"][-1, side] * _DOUBTING)
    if not examples:
        return None
    recency = _FADING ** np.arange(len(examples))[::-1]
    features, faces, interest = zip(*examples, strict=True)
    weights = np.concatenate(
        [each * weight / each.sum() for each, weight in zip(interest, recency, strict=True)]
    )
    usual = np.average(np.reshape(habits, (-1, HABITS)), axis=0, weights=recency)
    return Memory(
        _MOST_SAY * len(examples) / (len(examples) + _HALF_SAY_AFTER),
        _fit(np.concatenate(features), np.concatenate(faces), weights / weights.sum(), float(recency.sum())),
        np.round(usual * min(len(examples), _HABIT_GAMES)).astype(np.int32),
    )


def _interest(games: Games, side: int) -> Floats:
    """A piece that has just moved is the one to judge, and would be drowned by those that stand still."""
    interest: Floats = np.float32(1) + np.float32(5) * (np.arange(SLOTS) == games["doubtable"][:, None])
    return interest


def _features(games: Games) -> Flags:
    """By game and slot: public conduct alone, seen from the owner's side of the board."""
    counts, size = games["distance_counts"][:, :, 1:], games["size"][:, None]
    moves, file = counts.sum(axis=2), np.maximum((games["home"] & 15) - 1, 0)
    file = np.where(games["dropped"], MAX_SIZE, np.where(games["owner"] == 0, file, size - 1 - file))
    share = moves / np.maximum(games["moves"][:, None] / 2, 1)  # of its owner's moves
    used, played = (counts > 0) @ np.array([1, 2, 4]), np.minimum(games["moves"][:, None] // 8, 2)
    categories = [
        (file, MAX_SIZE + 1),
        (np.where(moves > 0, file, MAX_SIZE), MAX_SIZE + 1),
        (4 * used + games["last_distance"], 32),
        *((np.minimum(counts[:, :, distance], 4), 5) for distance in range(3)),
        (np.minimum(games["advances"], 5), 6),
        (np.clip(goal_steps(games) // 2, 0, 4), 5),
        (3 * np.digitize(share, [0.01, 0.25, 0.5, 0.75]) + played, 15),
        (2 * (games["fled"] > 0) + (games["ignored"] > 0), 4),
        ((games["declined"][:, :, 1:] > 0) @ np.array([1, 2, 4]), 8),
    ]
    return np.concatenate([values[:, :, None] == np.arange(count) for values, count in categories], axis=2)


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return chances


def _fit(features: Flags, faces: Ints, weights: Floats, games: float) -> Floats:
    """Weighted logistic regression, shrunk the more the fewer games there are."""
    # A piece that stands still gives the same example again and again.
    packed = np.column_stack([np.packbits(features, axis=1), faces.astype(np.uint8)])
    _, first, group = np.unique(packed, axis=0, return_index=True, return_inverse=True)
    inputs, truth = features[first].astype(np.float32), np.eye(4, dtype=np.float32)[faces[first]]
    weighted = inputs.T * np.bincount(group.ravel(), weights).astype(np.float32)
    coefficients, velocity = np.zeros((2, inputs.shape[1], 4), np.float32)
    for _ in range(_STEPS):
        gradient = (
            weighted @ (_softmax(inputs @ coefficients) - truth) + _SHRINKAGE * 6 / games * coefficients
        )
        velocity = _MOMENTUM * velocity - _RATE * gradient
        coefficients += velocity
    return np.asarray(coefficients, np.float32)
