"""A hall is a batch of matches against one kind of rival, from which experience is gathered."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from usoneko.games.doubt.engine.encoder import Batch, Encoder
from usoneko.games.doubt.engine.layout import NOBODY, Bytes, Floats, Ints, new_games
from usoneko.games.doubt.engine.network import Network
from usoneko.games.doubt.engine.policy import chances, play_drawn
from usoneko.games.doubt.engine.setups import TABLE_SHAPE
from usoneko.games.doubt.training.luck import luck_of_rows
from usoneko.games.doubt.training.quirks import apply_quirks, invent_quirks
from usoneko.games.doubt.training.sparring import MATCH, begin_games
from usoneko.games.doubt.training.styles import STYLE, play_styles

DISCOUNT = 0.998  # Slight, so that a won game is finished rather than drawn out.
ADVANTAGE_TRACE, VALUE_TRACE = 0.75, 0.85
SETUP_TEMPERATURE = 0.03


class Rival(StrEnum):
    SELF = "self"
    STYLES = "styles"
    FROZEN = "frozen"
    DISGUISED = "disguised"  # the learner itself, which opens each game in a scripted style
    QUIRKY = "quirky"  # the learner itself, with other habits


_BOTH_LEARN = (Rival.SELF, Rival.QUIRKY)
_MOST_RELEVANCE = 3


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
    luck: Floats
    relevance: Floats  # how much likelier the action was without a quirk than with it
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
        self.quirks = invent_quirks(len(seatings) if rival == Rival.QUIRKY else 0, random)
        self._encode = Encoder(len(seatings), largest)
        self.setup_slope = np.zeros(TABLE_SHAPE, np.float32)
        self.played = self.won = 0
        self.discounts_luck = False

    def gather(self, learner: Network, frozen: Network, rival_table: Floats, steps: int) -> list[Chunk]:
        """Play on for some steps. The tallies and the set-up's gradient are of these steps alone."""
        self.setup_slope[:] = self.played = self.won = 0
        log: list[Chunk | _Ending] = []
        for _ in range(steps):
            begin_games(self.games, self.matches, self.styles, learner.weights["setup"], rival_table)
            if self.rival not in _BOTH_LEARN:
                self._play_rival(frozen)
            which = self._to_act(learner=True)
            if len(which):
                log.append(self._play_learner(learner, which))
            log.append(self._settle())
        _judge(log, len(self.games))
        return [entry for entry in log if isinstance(entry, Chunk)]

    def _to_act(self, learner: bool) -> Ints:
        acting = self.games["winner"] == NOBODY
        if self.rival not in _BOTH_LEARN:
            learning = self.games["turn"] == self.matches["learner"]
            if self.rival == Rival.DISGUISED:
                learning |= self.games["moves"] >= self.matches["disguise"]
            acting &= learning == learner
        return np.flatnonzero(acting).astype(np.int32)

    def _play_rival(self, frozen: Network) -> None:
        which = self._to_act(learner=False)
        if self.rival != Rival.FROZEN:
            play_styles(self.games, which, self.styles, self._encode.surveys)
        elif len(which):
            batch = self._encode(self.games, which)
            play_drawn(self.games, which, batch.links, batch.starts, chances(batch, frozen(batch)))

    def _play_learner(self, learner: Network, which: Ints) -> Chunk:
        batch = self._encode(self.games, which)
        layers = learner(batch)
        weights = drawn_by = chances(batch, layers)
        turns, faces = self.games["turn"][which], self.games["face"][which]
        if self.rival == Rival.QUIRKY:
            quirks = self.quirks[which]
            quirky = (turns != self.matches["learner"][which]) & (
                self.games["moves"][which] < quirks["until"]
            )
            apply_quirks(layers, quirky, quirks[quirky], faces[quirky])
            drawn_by = chances(batch, layers)
        luck = np.zeros_like(weights)
        if self.discounts_luck:
            luck = luck_of_rows(self.games, which, batch, layers.values, drawn_by)
        rows = play_drawn(self.games, which, batch.links, batch.starts, drawn_by)
        relevance = np.minimum(weights[rows] / drawn_by[rows], _MOST_RELEVANCE)
        kept = Batch._make(array.copy() for array in batch)
        blanks = np.zeros((3, len(which)), np.float32)
        players = 2 * which + turns
        return Chunk(kept, players, rows, weights[rows], layers.values, faces, luck[rows], relevance, *blanks)

    def _settle(self) -> _Ending:
        over = np.flatnonzero(self.games["winner"] != NOBODY).astype(np.int32)
        winners, matches = self.games["winner"][over], self.matches[over]
        won = winners == matches["learner"]
        self.played += len(over)
        self.won += int(won.sum())
        if self.rival == Rival.QUIRKY and len(ended := over[matches["games_left"] == 0]):
            self.quirks[ended] = invent_quirks(len(ended), self._random)
        merit = 2.0 * won - 1 - SETUP_TEMPERATURE * matches["surprise"]
        rules = 2 * matches["drops"] + matches["orthogonal"]
        np.add.at(self.setup_slope, rules, merit[:, None, None] * matches["slope"])
        return _Ending(over, (1 - 2 * winners).astype(np.float32))


def _judge(log: list[Chunk | _Ending], games: int) -> None:
    """Generalised advantage estimation, backwards along each player's own decisions."""
    value, advantage, surplus, known, windfall = np.zeros((5, 2 * games), np.float32)
    for entry in reversed(log):
        if isinstance(entry, _Ending):
            for side in range(2):
                players = 2 * entry.games + side
                value[players] = entry.results * (1 - 2 * side)
                advantage[players] = surplus[players] = windfall[players] = 0
                known[players] = 1
            continue
        players = entry.players
        entry.judged = known[players]
        error = (DISCOUNT * value[players] - entry.values - windfall[players]) * entry.judged
        merit = error + ADVANTAGE_TRACE * advantage[players]
        entry.advantages = merit * entry.relevance
        # The draw of an action is that action's merit, and luck only to the decisions before it.
        advantage[players] = merit - entry.luck * entry.judged
        surplus[players] = error - entry.luck * entry.judged + VALUE_TRACE * surplus[players]
        windfall[players] = 0
        windfall[players ^ 1] -= entry.luck
        entry.targets = entry.values + surplus[players]
        value[players], known[players] = entry.values, 1
