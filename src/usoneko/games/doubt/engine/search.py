"""Search at play time: rollouts in worlds drawn from the belief, then one step of policy improvement.

In a rollout each side is played by the network from its own seat, so the imagined opponent does
not know our faces, and a bluff can work. Every candidate meets the same worlds and the same luck.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from usoneko.games.doubt.engine import rollouts
from usoneko.games.doubt.engine.deals import Doubles
from usoneko.games.doubt.engine.evaluation import BATCH, Mind, encoder_for
from usoneko.games.doubt.engine.layout import CHANCES, DOUBTS, Ints
from usoneko.games.doubt.engine.policy import chances

FULL_WORLDS = 128
ROUNDS = 2  # of a move each, after which the network's value takes over
TEMPERATURE = 0.03  # of the improvement step, in expected result, were the rollouts free of noise
NOISE = 0.6  # what a single world's noise adds to that temperature
_MOST_CANDIDATES, _FEWEST_CANDIDATES = 8, 3
_HALVING = ((1 / 8, 4), (3 / 8, 2), (1, 1))  # after this share of the worlds, this many candidates stay
_FEWEST_TO_HALVE = 64
_WORLDS_AT_ONCE = 512  # bounds the memory at any effort
_USUAL_DOUBT_RATE, _USUAL_WEIGHT = 0.12, 8.0
_ALWAYS_DOUBTS = 0.03  # the prior chance of an opponent who doubts everything


class Findings(NamedTuple):
    rows: Ints  # the candidates, as indices into the mind's actions
    results: Doubles  # by candidate and world, from -1 to 1

    @property
    def values(self) -> Doubles:
        means: Doubles = self.results.mean(axis=1)
        return means


def candidates(mind: Mind, worlds: int, also: Iterable[int] = ()) -> Ints:
    """The likeliest actions, with a doubt, the best defence in the race, and the rows in `also`."""
    count = min(max(round(worlds**0.5) + 1, _FEWEST_CANDIDATES), _MOST_CANDIDATES)
    standing = mind.prior.astype(np.float64)
    if mind.can_doubt:
        standing[0] = 2
    first = int(mind.can_doubt)
    if mind.doom.any():
        standing[first + np.argmin(mind.doom[first:] - 0.01 * mind.prior[first:])] = 2
    return np.unique([*np.argsort(-standing, kind="stable")[:count], *also]).astype(np.int32)


def search(mind: Mind, rows: Ints, worlds: int, random: np.random.Generator) -> Findings:
    parts = [min(_WORLDS_AT_ONCE, worlds - start) for start in range(0, worlds, _WORLDS_AT_ONCE)]
    return Findings(rows, np.hstack([_roll_out(mind, rows, part, random) for part in parts]))


def decide(mind: Mind, worlds: int, random: np.random.Generator) -> int:
    """A row drawn from the improved policy, by sequential halving with Gumbel noise.

    The number of rollouts is fixed beforehand, so it owes nothing to whether the choice is a lie.
    """
    rows = candidates(mind, worlds)
    leanings = _log_prior(mind, rows) + random.gumbel(size=len(rows))
    findings = Findings(rows, np.empty((len(rows), 0)))
    for share, survivors in _HALVING:
        wanted = min(worlds, round(share * max(worlds, _FEWEST_TO_HALVE)))
        if extra := wanted - findings.results.shape[1]:
            more = search(mind, findings.rows, extra, random)
            findings = Findings(more.rows, np.hstack([findings.results, more.results]))
        kept = np.argsort(-(leanings + _tilt(mind, findings)), kind="stable")[:survivors]
        findings, leanings = Findings(findings.rows[kept], findings.results[kept]), leanings[kept]
    return int(findings.rows[0])


def values(mind: Mind, findings: Findings) -> Doubles:
    """Each candidate's expected result, no better than the race allows."""
    return np.minimum(findings.values, 1 - 2 * mind.doom[findings.rows].astype(np.float64))


def improve(mind: Mind, findings: Findings) -> Doubles:
    """The prior, tilted towards the candidates that did well. It stays mixed where they are close."""
    scores = _log_prior(mind, findings.rows) + _tilt(mind, findings)
    weights: Doubles = np.exp(scores - scores.max())
    return weights / float(weights.sum())


def _log_prior(mind: Mind, rows: Ints) -> Doubles:
    """Moves that are not tried hand their share to those that are, lest a doubt gain by their absence."""
    prior = np.maximum(mind.prior[rows].astype(np.float64), 1e-6)
    if mind.can_doubt and len(prior) > 1:
        prior[1:] *= max(1 - prior[0], 1e-6) / prior[1:].sum()
    logs: Doubles = np.log(prior)
    return logs


def _tilt(mind: Mind, findings: Findings) -> Doubles:
    worlds: int = findings.results.shape[1]
    return values(mind, findings) / (TEMPERATURE + NOISE / worlds)


def _suspicion(mind: Mind) -> tuple[float, float]:
    """How this opponent differs from the network: its odds of doubting, and the chance it always does."""
    offered, taken = map(int, mind.game["habits"][1 - mind.side, [CHANCES, DOUBTS]])
    rate = (taken + _USUAL_DOUBT_RATE * _USUAL_WEIGHT) / (offered + _USUAL_WEIGHT)
    odds = rate / (1 - rate) * (1 - _USUAL_DOUBT_RATE) / _USUAL_DOUBT_RATE
    always = _ALWAYS_DOUBTS / (_ALWAYS_DOUBTS + _USUAL_DOUBT_RATE**taken) if taken == offered else 0.0
    return odds, always


def _roll_out(mind: Mind, rows: Ints, count: int, random: np.random.Generator) -> Doubles:
    games = rollouts.branch(mind.belief.worlds(count, random), mind.actions[rows])
    encode, suspicion = encoder_for(int(mind.game["size"])), _suspicion(mind)
    horizon = int(mind.game["moves"]) + 2 * ROUNDS
    # What each rollout is thought to be worth after each round. Their mean is less noisy than the last.
    worth = np.full((len(games), ROUNDS), np.nan)
    going = np.ones(len(games), np.bool_)
    while len(active := rollouts.still_going(games, going, worth, mind.side)):
        luck = (random.permutation(count) + random.random()) / count  # evenly spread, to cut the noise
        for start in range(0, len(active), BATCH):
            which = active[start : start + BATCH]
            batch = encode(games, which)
            layers = mind.network(batch)
            rollouts.note_values(games, which, layers.values, going, worth, mind.side, horizon)
            weights = chances(batch, layers)
            rollouts.play_on(
                games, which, going, batch.links, batch.starts, weights, luck, mind.side, *suspicion
            )
    results: Doubles = worth.mean(axis=1).reshape(len(rows), count)
    return results
