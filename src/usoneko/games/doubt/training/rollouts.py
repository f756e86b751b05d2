"""Gathers experience from a batch of matches against one kind of opponent."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from usoneko.games.doubt.engine.layout import NOBODY, Bytes, Floats, Ints, new_games
from usoneko.games.doubt.engine.network.encoder import Batch, Encoder
from usoneko.games.doubt.engine.network.model import Network
from usoneko.games.doubt.engine.network.policy import chances, play_drawn
from usoneko.games.doubt.engine.network.setups import TABLE_SHAPE
from usoneko.games.doubt.engine.safeguards import safeguard
from usoneko.games.doubt.training.control_variate import control_variates
from usoneko.games.doubt.training.matches import MATCH, begin_games
from usoneko.games.doubt.training.perturbations import apply_perturbations, draw_perturbations
from usoneko.games.doubt.training.styles import STYLE, play_styles

DISCOUNT = 0.998  # Slight, so that a won game is finished rather than drawn out.
ADVANTAGE_TRACE, VALUE_TRACE = 0.75, 0.85
SETUP_TEMPERATURE = 0.03


class Opponent(StrEnum):
    """The values are stored in checkpoints and learning curves."""

    SELF = "self"
    STYLES = "styles"
    FROZEN = "frozen"
    DISGUISED = "disguised"  # the learner itself, which opens each game in a scripted style
    PERTURBED = "quirky"  # the learner itself, with other habits


_BOTH_LEARN = (Opponent.SELF, Opponent.PERTURBED)
_MOST_IMPORTANCE = 3


class MatchRules(NamedTuple):
    """The rules of one match of a collector."""

    size: int  # 9, 10 or matches.CUSTOM
    drops: bool = False
    orthogonal: bool = False


@dataclass
class Chunk:
    """The learner's decisions in one step of a collector."""

    batch: Batch
    players: Ints  # twice the game's index, plus the side
    rows: Ints
    chances: Floats
    values: Floats
    faces: Bytes  # the truth, for the belief to learn from
    variate: Floats
    importance: Floats  # how much likelier the action was without a perturbation than with it
    advantages: Floats
    targets: Floats
    has_target: Floats  # 0 where the experience ends before the player's next decision


class _Results(NamedTuple):
    games: Ints
    results: Floats  # for side 0


class Collector:
    def __init__(
        self,
        opponent: Opponent,
        match_rules: list[MatchRules],
        largest: int,
        longest: int,
        random: np.random.Generator,
    ) -> None:
        self.opponent, self._random = opponent, random
        self.games = new_games(len(match_rules))
        self.games["random"] = random.integers(2**63, size=len(match_rules))
        self.matches = np.zeros(len(match_rules), MATCH)
        for field, values in zip(MatchRules._fields, zip(*match_rules, strict=True), strict=True):
            self.matches[field] = values
        self.matches["largest"], self.matches["longest"] = largest, longest
        self.styles = np.zeros(len(match_rules), STYLE)
        self.perturbations = draw_perturbations(
            len(match_rules) if opponent == Opponent.PERTURBED else 0, random
        )
        self._encode = Encoder(len(match_rules), largest)
        self.setup_gradient = np.zeros(TABLE_SHAPE, np.float32)
        self.played = self.won = 0
        self.reduces_variance = False
        self.safeguarded = False  # whether a frozen opponent plays as levels 3 to 5 do

    def gather(self, learner: Network, frozen: Network, opponent_table: Floats, steps: int) -> list[Chunk]:
        """Play on for some steps. The tallies and the set-up's gradient are of these steps alone."""
        self.setup_gradient[:] = self.played = self.won = 0
        log: list[Chunk | _Results] = []
        for _ in range(steps):
            begin_games(self.games, self.matches, self.styles, learner.weights["setup"], opponent_table)
            if self.opponent not in _BOTH_LEARN:
                self._play_opponent(frozen)
            which = self._to_act(learner=True)
            if len(which):
                log.append(self._play_learner(learner, which))
            log.append(self._score_finished())
        _estimate_advantages(log, len(self.games))
        return [entry for entry in log if isinstance(entry, Chunk)]

    def _to_act(self, learner: bool) -> Ints:
        acting = self.games["winner"] == NOBODY
        if self.opponent not in _BOTH_LEARN:
            learning = self.games["turn"] == self.matches["learner"]
            if self.opponent == Opponent.DISGUISED:
                learning |= self.games["moves"] >= self.matches["disguise"]
            acting &= learning == learner
        return np.flatnonzero(acting).astype(np.int32)

    def _play_opponent(self, frozen: Network) -> None:
        which = self._to_act(learner=False)
        if self.opponent != Opponent.FROZEN:
            play_styles(self.games, which, self.styles, self._encode.attack_maps)
        elif len(which):
            batch = self._encode(self.games, which)
            weights = chances(batch, frozen(batch))
            if self.safeguarded:
                safeguard(self.games, which, batch.links, batch.starts, weights)
            play_drawn(self.games, which, batch.links, batch.starts, weights)

    def _play_learner(self, learner: Network, which: Ints) -> Chunk:
        batch = self._encode(self.games, which)
        layers = learner(batch)
        weights = drawn_by = chances(batch, layers)
        turns, faces = self.games["turn"][which], self.games["face"][which]
        if self.opponent == Opponent.PERTURBED:
            perturbations = self.perturbations[which]
            perturbed = (turns != self.matches["learner"][which]) & (
                self.games["moves"][which] < perturbations["until"]
            )
            apply_perturbations(layers, perturbed, perturbations[perturbed], faces[perturbed])
            drawn_by = chances(batch, layers)
        variate = np.zeros_like(weights)
        if self.reduces_variance:
            variate = control_variates(self.games, which, batch, layers.values, drawn_by)
        rows = play_drawn(self.games, which, batch.links, batch.starts, drawn_by)
        importance = np.minimum(weights[rows] / drawn_by[rows], _MOST_IMPORTANCE)
        kept = Batch._make(array.copy() for array in batch)
        blanks = np.zeros((3, len(which)), np.float32)
        players = 2 * which + turns
        return Chunk(
            kept, players, rows, weights[rows], layers.values, faces, variate[rows], importance, *blanks
        )

    def _score_finished(self) -> _Results:
        over = np.flatnonzero(self.games["winner"] != NOBODY).astype(np.int32)
        winners, matches = self.games["winner"][over], self.matches[over]
        won = winners == matches["learner"]
        self.played += len(over)
        self.won += int(won.sum())
        if self.opponent == Opponent.PERTURBED and len(ended := over[matches["games_left"] == 0]):
            self.perturbations[ended] = draw_perturbations(len(ended), self._random)
        own_advantage = 2.0 * won - 1 - SETUP_TEMPERATURE * matches["log_ratio"]
        rules = 2 * matches["drops"] + matches["orthogonal"]
        np.add.at(self.setup_gradient, rules, own_advantage[:, None, None] * matches["gradient"])
        return _Results(over, (1 - 2 * winners).astype(np.float32))


def _estimate_advantages(log: list[Chunk | _Results], games: int) -> None:
    """Generalised advantage estimation, backwards along each player's own decisions."""
    value, advantage, value_error, known, others_variate = np.zeros((5, 2 * games), np.float32)
    for entry in reversed(log):
        if isinstance(entry, _Results):
            for side in range(2):
                players = 2 * entry.games + side
                value[players] = entry.results * (1 - 2 * side)
                advantage[players] = value_error[players] = others_variate[players] = 0
                known[players] = 1
            continue
        players = entry.players
        entry.has_target = known[players]
        error = (DISCOUNT * value[players] - entry.values - others_variate[players]) * entry.has_target
        own_advantage = error + ADVANTAGE_TRACE * advantage[players]
        entry.advantages = own_advantage * entry.importance
        # The draw of an action counts in its own advantage, and is noise only to the decisions before it.
        advantage[players] = own_advantage - entry.variate * entry.has_target
        value_error[players] = error - entry.variate * entry.has_target + VALUE_TRACE * value_error[players]
        others_variate[players] = 0
        others_variate[players ^ 1] -= entry.variate
        entry.targets = entry.values + value_error[players]
        value[players], known[players] = entry.values, 1
