"""A hall is a batch of matches against one kind of rival, from which experience is gathered."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from usoneko.doubt.ai.deals import Doubles
from usoneko.doubt.ai.encoder import Batch, Encoder
from usoneko.doubt.ai.layout import DOUBT_ACTION, NOBODY, Bytes, Floats, Ints, new_games
from usoneko.doubt.ai.network import Network
from usoneko.doubt.ai.policy import chances, play_drawn
from usoneko.doubt.ai.setups import TABLE_SHAPE
from usoneko.doubt.ai.sparring import MATCH, begin_games
from usoneko.doubt.ai.styles import STYLE, play_styles

DISCOUNT = 0.998  # Slight, so that a won game is finished rather than drawn out.
ADVANTAGE_TRACE, VALUE_TRACE = 0.75, 0.85
SETUP_TEMPERATURE = 0.03


class Rival(StrEnum):
    SELF = "self"
    STYLES = "styles"
    FROZEN = "frozen"


class Seating(NamedTuple):
    """The rules of one match of a hall."""

    size: int  # 9, 10 or sparring.CUSTOM
    drops: bool = False
    orthogonal: bool = False


@dataclass
class Chunk:
    """The learner's decisions in one step of a hall."""

    batch: Batch
    players: Ints  # twice the game's index, plus the side
    rows: Ints
    chances: Floats
    values: Floats
    faces: Bytes  # the truth, for the belief to learn from
    advantages: Floats
    targets: Floats
    judged: Floats  # 0 where the experience ends before the player's next decision


class _Ending(NamedTuple):
    games: Ints
    results: Floats  # for side 0


class Hall:
    def __init__(
        self, rival: Rival, seatings: list[Seating], largest: int, longest: int, random: np.random.Generator
    ) -> None:
        self.rival, self._random = rival, random
        self.games = new_games(len(seatings))
        self.games["random"] = random.integers(2**63, size=len(seatings))
        self.matches = np.zeros(len(seatings), MATCH)
        for field, values in zip(Seating._fields, zip(*seatings, strict=True), strict=True):
            self.matches[field] = values
        self.matches["largest"], self.matches["longest"] = largest, longest
        self.styles = np.zeros(len(seatings), STYLE)
        self._encode = Encoder(len(seatings), largest)
        self.setup_slope = np.zeros(TABLE_SHAPE, np.float32)
        self.played = self.won = 0
        self.eyes: Doubles | None = None
        """For each match, the share of the learner's lies that the rival sees through by peeking."""

    def gather(self, learner: Network, frozen: Network, rival_table: Floats, steps: int) -> list[Chunk]:
        """Play on for some steps. The tallies and the set-up's gradient are of these steps alone."""
        self.setup_slope[:] = self.played = self.won = 0
        log: list[Chunk | _Ending] = []
        for _ in range(steps):
            begin_games(self.games, self.matches, self.styles, learner.weights["setup"], rival_table)
            if self.rival != Rival.SELF:
                self._play_rival(frozen)
            which = self._to_act(learner=True)
            if len(which):
                log.append(self._play_learner(learner, which))
            log.append(self._settle())
        _judge(log, len(self.games))
        return [entry for entry in log if isinstance(entry, Chunk)]

    def _to_act(self, learner: bool) -> Ints:
        acting = self.games["winner"] == NOBODY
        if self.rival != Rival.SELF:
            acting &= (self.games["turn"] == self.matches["learner"]) == learner
        return np.flatnonzero(acting).astype(np.int32)

    def _play_rival(self, frozen: Network) -> None:
        if self.eyes is not None:
            self._catch_lies(self.eyes)
        which = self._to_act(learner=False)
        if self.rival == Rival.STYLES:
            play_styles(self.games, which, self.styles, self._encode.surveys)
        elif len(which):
            batch = self._encode(self.games, which)
            play_drawn(self.games, which, batch.links, batch.starts, chances(batch, frozen(batch)))

    def _catch_lies(self, eyes: Doubles) -> None:
        which = self._to_act(learner=False)
        slots = self.games["doubtable"][which]
        lied = np.maximum(self.games["face"][which, slots], 1) != self.games["distance"][which]
        which = which[(slots != NOBODY) & lied & (self._random.random(len(which)) < eyes[which])]
        links, starts = np.full((len(which), 4), DOUBT_ACTION, np.int32), np.arange(len(which) + 1)
        play_drawn(self.games, which, links, starts.astype(np.int32), np.ones(len(which), np.float32))

    def _play_learner(self, learner: Network, which: Ints) -> Chunk:
        batch = self._encode(self.games, which)
        layers = learner(batch)
        weights = chances(batch, layers)
        players, faces = 2 * which + self.games["turn"][which], self.games["face"][which]
        rows = play_drawn(self.games, which, batch.links, batch.starts, weights)
        kept = Batch._make(array.copy() for array in batch)
        blanks = np.zeros((3, len(which)), np.float32)
        return Chunk(kept, players, rows, weights[rows], layers.values, faces, *blanks)

    def _settle(self) -> _Ending:
        over = np.flatnonzero(self.games["winner"] != NOBODY).astype(np.int32)
        winners, matches = self.games["winner"][over], self.matches[over]
        won = winners == matches["learner"]
        self.played += len(over)
        self.won += int(won.sum())
        merit = 2.0 * won - 1 - SETUP_TEMPERATURE * matches["surprise"]
        rules = 2 * matches["drops"] + matches["orthogonal"]
        np.add.at(self.setup_slope, rules, merit[:, None, None] * matches["slope"])
        return _Ending(over, (1 - 2 * winners).astype(np.float32))


def _judge(log: list[Chunk | _Ending], games: int) -> None:
    """Generalised advantage estimation, backwards along each player's own decisions."""
    value, advantage, surplus, known = np.zeros((4, 2 * games), np.float32)
    for entry in reversed(log):
        if isinstance(entry, _Ending):
            for side in range(2):
                players = 2 * entry.games + side
                value[players] = entry.results * (1 - 2 * side)
                advantage[players] = surplus[players] = 0
                known[players] = 1
            continue
        players = entry.players
        entry.judged = known[players]
        error = (DISCOUNT * value[players] - entry.values) * entry.judged
        entry.advantages = advantage[players] = error + ADVANTAGE_TRACE * advantage[players]
        surplus[players] = error + VALUE_TRACE * surplus[players]
        entry.targets = entry.values + surplus[players]
        value[players], known[players] = entry.values, 1
