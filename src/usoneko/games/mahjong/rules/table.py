"""The two kinds of fact in a hand: the table, which everyone sees, and what one player alone knows."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from usoneko.games.mahjong.rules.cards import Card, Cards, dora_after, seat_wind
from usoneko.games.mahjong.rules.decomposition import Situation
from usoneko.games.mahjong.rules.obstacles import Obstacle
from usoneko.games.mahjong.rules.shanten import shanten, shanten_without, waits

Phase = Literal["turn", "claim", "over"]


class Player(NamedTuple):
    hand: Cards  # ten, sorted
    shanten: int  # of those ten
    waits: Cards  # none unless ready
    drawn: Card | None = None
    passed: Card | None = None  # a wait that went by, for as long as it makes the player furiten
    missed: Obstacle | None = None  # why a discard since the player's own could not be won on
    after: Mapping[Card, int] = {}  # once it has drawn: for each kind held, in order, the shanten without it

    def __hash__(self) -> int:
        return hash((self.hand, self.drawn))

    @classmethod
    def holding(cls, hand: Cards, distance: int | None = None) -> "Player":
        """`distance` is the hand's shanten, if that is known."""
        if distance is None:
            distance = shanten(hand)
        return cls(hand, distance, () if distance else waits(hand))

    def drawing(self, card: Card) -> "Player":
        after = shanten_without((*self.hand, card))
        return Player(self.hand, self.shanten, self.waits, card, self.passed, self.missed, after)

    @property
    def cards(self) -> Cards:
        return self.hand if self.drawn is None else (*self.hand, self.drawn)


class Shown(NamedTuple):
    seat: int
    hand: Cards
    drawn: Card | None


class Table(NamedTuple):
    number: int  # of the hand in the match, from 1
    round_wind: Card
    dealer: int
    repeat: int  # hands in a row that this dealer has dealt before this one
    indicator: Card | None  # None when the house rules have no dora
    scores: tuple[int, ...]
    deposits: int  # in points
    left: int  # cards left to draw
    turn: int
    phase: Phase
    rivers: tuple[Cards, ...]
    riichi: tuple[int | None, ...]  # by seat, the place in the river of the riichi discard
    shown: tuple[Shown, ...] = ()  # hands laid down at the end

    @property
    def players(self) -> int:
        return len(self.scores)

    @property
    def dora(self) -> Card | None:
        return None if self.indicator is None else dora_after(self.indicator)

    def moved_on(
        self, left: int, turn: int, phase: Phase, rivers: tuple[Cards, ...], riichi: tuple[int | None, ...]
    ) -> "Table":
        """Later in the same hand. A faster `_replace`, for what every action changes."""
        return Table(*self[:7], left, turn, phase, rivers, riichi)

    def wind(self, seat: int) -> Card | None:
        return seat_wind(seat, self.dealer, self.players)

    def situation(self, seat: int, tsumo: bool, *, now: bool = True) -> Situation:
        """For a win at this moment; or, without `now`, a later one that owes nothing to its timing."""
        declared, discards = self.riichi[seat], len(self.rivers[seat])
        return Situation(
            tsumo=tsumo,
            riichi=declared is not None,
            double_riichi=declared == 0,
            ippatsu=now and declared == discards - 1,
            last_card=now and self.left == 0,
            first_draw=now and tsumo and discards == 0,
            seat_wind=self.wind(seat),
            round_wind=self.round_wind,
            indicator=self.indicator,
        )
