"""One player against another, who fills every other seat.

Each deal is played once with the first player in each seat, on the same walls and bot seeds. That cancels
much of the luck, and makes the deal, not the match, the unit that the intervals count.
"""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from usoneko.core.game import State
from usoneko.core.text import Json
from usoneko.games import library
from usoneko.games.doubt.research import tally as doubt_tally
from usoneko.games.mahjong.research import tally as mahjong_tally
from usoneko.lab.match import Match
from usoneko.lab.players import Player
from usoneko.lab.runner import Runner, check_count
from usoneko.lab.stats import Estimate, Group, mean, rate

FORMAT_VERSION = 1

Deals = Sequence[Sequence[Json]]  # for each deal, the tallies with player A in seat 0, 1, …


@dataclass(frozen=True, slots=True)
class ArenaResult:
    game: str
    options: Json
    seed: int
    players: tuple[Player, Player]
    deals: Deals
    figures: tuple[Mapping[str, Estimate], Mapping[str, Estimate]]  # for A and for B

    @property
    def games(self) -> int:
        return len(self.deals) * len(self.deals[0])

    @property
    def wins(self) -> tuple[int, int]:
        """Matches won by A, and by any seat of B."""
        won = sum(tally["winner"] == seat for deal in self.deals for seat, tally in enumerate(deal))
        return won, self.games - won

    @property
    def endings(self) -> tuple[Counter[str], Counter[str]]:
        """How A's wins came about, and B's."""
        endings: tuple[Counter[str], Counter[str]] = Counter(), Counter()
        for deal in self.deals:
            for seat, tally in enumerate(deal):
                endings[tally["winner"] != seat][tally["reason"]] += 1
        return endings

    def to_data(self) -> Json:
        sides = zip("ab", self.players, self.wins, self.figures, self.endings, strict=True)
        return {
            "version": FORMAT_VERSION,
            "game": self.game,
            "options": self.options,
            "seed": self.seed,
            "games": self.games,
            "deals": len(self.deals),
        } | {
            side: {
                "player": player.name,
                "effort": player.effort,
                "wins": wins,
                **{name: figure.to_data() for name, figure in figures.items()},
                "wins_by_reason": dict(sorted(endings.items())),
            }
            for side, player, wins, figures, endings in sides
        }


def arena(
    game: str,
    a: Player | str | int,
    b: Player | str | int,
    *,
    games: int,
    seed: int = 0,
    effort: float = 1.0,
    options: Mapping[str, Any] | None = None,
    runner: Runner | None = None,
) -> ArenaResult:
    """Play `games` matches, rounded up to whole deals. A `Player` brings an effort of its own."""
    first, second = (side if isinstance(side, Player) else Player(str(side), effort) for side in (a, b))
    options = ({"best_of": 1} if game == "doubt" else {}) | dict(options or {})
    start = library.start(game, seed=seed, **options)
    seats = len(start.scores)
    check_count(games)
    tally, figures = _BY_GAME[game]
    matches = [
        Match(game, options, [first if seat == own else second for seat in range(seats)], seed, deal, tally)
        for deal in range(-(-games // seats))
        for own in range(seats)
    ]
    tallies = (runner or Runner()).run(matches)
    deals = [tallies[index : index + seats] for index in range(0, len(tallies), seats)]
    sides = figures(_Side(deals, True)), figures(_Side(deals, False))
    return ArenaResult(game, start.view(None).snapshot()["options"], seed, (first, second), deals, sides)


@dataclass(frozen=True, slots=True)
class _Side:
    deals: Deals
    is_a: bool

    def groups(self, of: Callable[[Json, int], Group]) -> list[Group]:
        """For each deal, a figure summed over every seat that this side held."""
        groups = []
        for deal in self.deals:
            seats = range(len(deal))
            parts = [of(deal[own], seat) for own in seats for seat in seats if (seat == own) == self.is_a]
            groups.append((sum(part[0] for part in parts), sum(part[1] for part in parts)))
        return groups


def _doubt_figures(side: _Side) -> dict[str, Estimate]:
    return {
        "win_rate": rate(side.groups(lambda t, s: (t["winner"] == s, 1))),
        "win_rate_first": rate(side.groups(lambda t, s: (t["winner"] == s == 0, s == 0))),
        "win_rate_second": rate(side.groups(lambda t, s: (t["winner"] == s == 1, s == 1))),
        "lie_rate": rate(side.groups(lambda t, s: (t["lies"][s], t["moves"][s]))),
        "doubts_per_game": mean(side.groups(lambda t, s: (t["doubts"][s], t["games"]))),
        "right_doubt_rate": rate(side.groups(lambda t, s: (t["right_doubts"][s], t["doubts"][s]))),
    }


def _mahjong_figures(side: _Side) -> dict[str, Estimate]:
    return {
        "mean_rank": mean(side.groups(lambda t, s: (t["ranks"][s], 1)), least=1),
        "first_place_rate": rate(side.groups(lambda t, s: (t["winner"] == s, 1))),
        "mean_score": mean(side.groups(lambda t, s: (t["scores"][s], 1)), least=-math.inf),
        "win_rate": rate(side.groups(lambda t, s: (t["wins"][s], t["hands"]))),
        "deal_in_rate": rate(side.groups(lambda t, s: (t["deal_ins"][s], t["hands"]))),
        "riichi_rate": rate(side.groups(lambda t, s: (t["riichis"][s], t["hands"]))),
    }


_BY_GAME: dict[str, tuple[Callable[[State], Json], Callable[[_Side], dict[str, Estimate]]]] = {
    "doubt": (doubt_tally.tally, _doubt_figures),
    "mahjong": (mahjong_tally.tally, _mahjong_figures),
}
