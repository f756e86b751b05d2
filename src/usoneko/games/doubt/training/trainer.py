"""One training run: gather experience in every collector, learn from it once, and repeat."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypedDict

import numpy as np

from usoneko.games.doubt.engine.layout import MAX_SIZE, Floats
from usoneko.games.doubt.engine.network.model import Network
from usoneko.games.doubt.engine.network.setups import TABLE_SHAPE
from usoneko.games.doubt.training.gradients import LossWeights, gradient
from usoneko.games.doubt.training.matches import CUSTOM
from usoneko.games.doubt.training.optimiser import Optimiser
from usoneko.games.doubt.training.rollouts import Chunk, Collector, MatchRules, Opponent

CATS, CLASSIC = 10, 9
EDITIONS = (CATS, CLASSIC, CATS)
_RULE_MIX = [(False, False)] * 10 + [(True, False), (False, True), (True, True)] * 2
_SETUP_RATE = 1.0
_ANNEALED_BY_HALFWAY = 0.375  # Settling too early would stop the search for new ideas.
_PAST_NETWORKS = 30  # how many are set aside over a run, to be played against later


@dataclass(frozen=True)
class Settings:
    """Everything that decides a run. Pairs give a value at its start and at its end."""

    seed: int = 1
    decisions: int = 60_000_000
    games: int = 128  # at once in each collector
    steps: int = 40  # of each collector between rounds of updates
    chunks: int = 16  # steps of a collector that go into one update
    rate: tuple[float, float] = (2e-3, 1e-4)
    move_entropy: tuple[float, float] = (0.07, 0.015)
    doubt_entropy: tuple[float, float] = (0.1, 0.05)
    usual_doubt: float = 0.5  # the chance of a doubt that its bonus pulls towards
    averaging: float = 0.03  # the share of the run over which the shipped weights are averaged


def settings_for(seed: int, decisions: int, exploiting: bool) -> Settings:
    """The settings that `usoneko train` uses. A tiny run gets small collectors, so that it stays tiny."""
    settings = Settings(seed, decisions, games=min(max(decisions // 2000, 4), Settings.games))
    if not exploiting:
        return settings
    # A best response has no use for mixing, beyond exploring.
    return replace(settings, rate=(7e-4, 5e-5), move_entropy=(0.03, 0.005), doubt_entropy=(0.03, 0.005))


class Point(TypedDict):
    """One point of the learning curve. Scores are games won and played, by kind of opponent."""

    decisions: int
    entropy: float
    spread: float
    scores: dict[str, list[int]]


def match_rules(games: int, sizes: Sequence[int]) -> list[MatchRules]:
    return [MatchRules(sizes[i % len(sizes)], *_RULE_MIX[i % len(_RULE_MIX)]) for i in range(games)]


def _league(games: int, random: np.random.Generator) -> list[Collector]:
    editions = match_rules(games, EDITIONS)
    opponents = [Opponent.SELF] * 5 + [Opponent.STYLES] * 2 + [Opponent.FROZEN]
    return [
        *(Collector(opponent, editions, CATS, 3, random) for opponent in opponents),
        Collector(Opponent.SELF, match_rules(games, [CUSTOM]), MAX_SIZE, 3, random),
        Collector(Opponent.STYLES, match_rules(games, [CATS, CLASSIC, CUSTOM]), MAX_SIZE, 3, random),
    ]


class Trainer:
    """Trains a network from nothing; or, given a victim, a best response that starts as its copy."""

    def __init__(self, settings: Settings, victim: Network | None = None) -> None:
        self.settings, self.victim = settings, victim
        self.random = np.random.default_rng(settings.seed)
        self.network = victim.copy() if victim else Network.untrained(self.random)
        self.average = self.network.copy()
        self.past = [self.network.copy()]
        self.optimiser = Optimiser(self.network)
        self.curve: list[Point] = []
        if victim:
            cats = [MatchRules(CATS)] * settings.games
            self.collectors = [Collector(Opponent.FROZEN, cats, CATS, 1, self.random) for _ in range(6)]
            for collector in self.collectors:
                collector.safeguarded = True
        else:
            self.collectors = _league(settings.games, self.random)

    @property
    def decisions(self) -> int:
        return self.curve[-1]["decisions"] if self.curve else 0

    @property
    def done(self) -> bool:
        return self.decisions >= self.settings.decisions

    def advance(self) -> None:
        """Gather one round of experience and learn from it."""
        chunks = [chunk for collector in self.collectors for chunk in self._gather(collector)]
        advantages = np.concatenate([chunk.advantages for chunk in chunks])
        spread = float(advantages.std()) + 1e-3
        entropy = self._learn(chunks, spread) / len(advantages)
        self._learn_setups()
        scores: dict[str, list[int]] = {}
        for collector in self.collectors:
            won, played = scores.get(collector.opponent.value, (0, 0))
            scores[collector.opponent.value] = [won + collector.won, played + collector.played]
        decisions = self.decisions + len(advantages)
        self.curve.append(Point(decisions=decisions, entropy=entropy, spread=spread, scores=scores))
        share = min(1.0, len(advantages) / (self.settings.averaging * decisions))
        for name, values in self.average.weights.items():
            values += share * (self.network.weights[name] - values)
        if not self.victim and decisions * _PAST_NETWORKS >= len(self.past) * self.settings.decisions:
            self.past.append(self.average.copy())

    def _scheduled(self, ends: tuple[float, float]) -> float:
        annealed = np.interp(
            self.decisions / self.settings.decisions, (0, 0.5, 1), (0, _ANNEALED_BY_HALFWAY, 1)
        )
        return ends[0] + (ends[1] - ends[0]) * float(annealed)

    def _gather(self, collector: Collector) -> list[Chunk]:
        # The later of two draws, as the first few networks soon have nothing left to teach.
        frozen = self.past[self.random.integers(len(self.past), size=2).max()]
        if collector.opponent in (Opponent.STYLES, Opponent.DISGUISED):
            table = self.random.normal(0, 1, TABLE_SHAPE).astype(np.float32)
        else:
            table = (frozen if collector.opponent == Opponent.FROZEN else self.network).weights["setup"]
        return collector.gather(self.network, frozen, table, self.settings.steps)

    def _learn(self, chunks: list[Chunk], spread: float) -> float:
        settings = self.settings
        bonuses = self._scheduled(settings.move_entropy), self._scheduled(settings.doubt_entropy)
        loss_weights, entropy = LossWeights(1 / spread, *bonuses, settings.usual_doubt), 0.0
        order = self.random.permutation(len(chunks))
        for part in np.array_split(order, max(1, len(chunks) // settings.chunks)):
            total: dict[str, Floats] = {}
            for index in part:
                gradients, chunk_entropy = gradient(self.network, chunks[index], loss_weights)
                entropy += chunk_entropy
                for name, term in gradients.items():
                    total[name] = np.add(total[name], term, out=term) if name in total else term
            self.optimiser.step(self.network, total, self._scheduled(settings.rate))
        return entropy

    def _learn_setups(self) -> None:
        # Wins over scripted styles are too easy to say anything about a set-up.
        collectors = [
            collector
            for collector in self.collectors
            if collector.opponent in (Opponent.SELF, Opponent.FROZEN)
        ]
        played = sum(collector.played for collector in collectors)
        for collector in collectors:
            self.network.weights["setup"] += _SETUP_RATE * collector.setup_gradient / max(played, 500)
