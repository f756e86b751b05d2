"""A match between its hands: who pays what, who deals next, when it ends and who ranks where.

There are no cards here, so the referee and a scorekeeper for a real table can share every function.
"""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from usoneko.core.game import Outcome
from usoneko.games.mahjong.rules.cards import EAST, WINDS, Card

DEPOSIT = 1000
NOT_READY_TOTAL = {2: 1000, 3: 2000, 4: 3000, 5: 3600}  # by the number of players
MAX_DEALS_IN_A_ROW = 8
FALSE_WIN = 2000  # to each other player; only real cards allow one


class Reason(StrEnum):
    ROUNDS_PLAYED = "rounds_played"
    BUST = "bust"


class Scoreboard(Struct, frozen=True):
    """The defaults are those of a match's first hand. After the last hand, only the points change."""

    scores: tuple[int, ...]  # by seat
    rounds: int
    deposits: int = 0  # riichi deposits on the table, in points
    number: int = 1  # of the hand in the match
    round_wind: Card = EAST
    dealer: int = 0
    repeat: int = 0  # hands in a row that this dealer has dealt before this one
    outcome: Outcome | None = None

    @property
    def players(self) -> int:
        return len(self.scores)

    @property
    def last_deal(self) -> bool:
        """Whether the last seat is dealing in the last round."""
        return self.dealer == self.players - 1 and self.round_wind == EAST + self.rounds - 1

    def wind(self, seat: int) -> Card | None:
        """The dealer is East. A fifth player has no wind."""
        place = (seat - self.dealer) % self.players
        return EAST + place if place < len(WINDS) else None


Board = TypeVar("Board", bound=Scoreboard)


class Settlement(NamedTuple, Generic[Board]):
    """The end of a hand."""

    changes: tuple[int, ...]  # by seat; the winner's includes the deposits taken
    scores: tuple[int, ...]  # after those changes
    after: Board  # set for the next hand, or with the outcome and any deposits paid to first place


class Share(Struct, frozen=True):
    payer: Literal["discarder", "dealer", "non_dealer"]
    count: int  # how many players pay this
    points: int  # each


class Standing(Struct, frozen=True):
    rank: int  # from 1
    seat: int
    score: int


def ranking(scores: Sequence[int]) -> list[int]:
    """The seats from first place to last. Equal scores rank by seat."""
    return sorted(range(len(scores)), key=lambda seat: -scores[seat])


def standings(scores: Sequence[int]) -> tuple[Standing, ...]:
    return tuple(Standing(rank, seat, scores[seat]) for rank, seat in enumerate(ranking(scores), 1))


def shares(points: int, dealer: bool, tsumo: bool, players: int) -> tuple[Share, ...]:
    """How a hand's points are paid. `dealer` says whether the winner deals."""
    if not tsumo:
        return (Share("discarder", 1, points),)
    if dealer:
        return (Share("non_dealer", players - 1, _rounded_up(points, players - 1)),)
    double = Share("dealer", 1, _rounded_up(2 * points, players))
    single = Share("non_dealer", players - 2, _rounded_up(points, players))
    return (double, single) if single.count else (double,)


def pay_deposit(board: Board, seat: int) -> Board:
    """For a riichi discard that was not won on."""
    return replace(board, scores=_add(board.scores, seat, -DEPOSIT), deposits=board.deposits + DEPOSIT)


def settle_win(board: Board, winner: int, discarder: int | None, points: int) -> Settlement[Board]:
    """`discarder` is None on tsumo. `points` include the dealer's bonus: see `HouseRules.points_for`."""
    dealer_wins = winner == board.dealer
    owed = {s.payer: s.points for s in shares(points, dealer_wins, discarder is None, board.players)}
    changes = [0] * board.players
    for seat in range(board.players):
        if seat == discarder:
            changes[seat] = -owed["discarder"]
        elif discarder is None and seat != winner:
            changes[seat] = -owed["dealer" if seat == board.dealer else "non_dealer"]
    changes[winner] = board.deposits - sum(changes)
    return _settle(replace(board, deposits=0), changes, dealer_stays=dealer_wins)


def settle_draw(board: Board, ready: Collection[int]) -> Settlement[Board]:
    """Those who are not ready pay the `ready` seats, unless everyone is alike."""
    changes = [0] * board.players
    if 0 < len(ready) < board.players:
        total = NOT_READY_TOTAL[board.players]
        taken, paid = total // len(ready), total // (board.players - len(ready))
        changes = [taken if seat in ready else -paid for seat in range(board.players)]
    return _settle(board, changes, dealer_stays=board.dealer in ready)


def settle_false_win(board: Board, offender: int) -> Settlement[Board]:
    """The same hand is then dealt again."""
    changes = _add((FALSE_WIN,) * board.players, offender, -FALSE_WIN * board.players)
    scores = tuple(score + change for score, change in zip(board.scores, changes, strict=True))
    after = replace(board, scores=scores)
    return Settlement(changes, scores, _end_match(after, Reason.BUST) if min(scores) < 0 else after)


def _settle(board: Board, changes: Sequence[int], dealer_stays: bool) -> Settlement[Board]:
    scores = tuple(score + change for score, change in zip(board.scores, changes, strict=True))
    return Settlement(tuple(changes), scores, _next_hand(replace(board, scores=scores), dealer_stays))


def _next_hand(board: Board, dealer_stays: bool) -> Board:
    deals_again = dealer_stays and board.repeat + 1 < MAX_DEALS_IN_A_ROW
    if min(board.scores) < 0:
        return _end_match(board, Reason.BUST)
    if board.last_deal and (not deals_again or ranking(board.scores)[0] == board.dealer):
        return _end_match(board, Reason.ROUNDS_PLAYED)
    board = replace(board, number=board.number + 1)
    if deals_again:
        return replace(board, repeat=board.repeat + 1)
    if board.dealer == board.players - 1:
        return replace(board, round_wind=board.round_wind + 1, dealer=0, repeat=0)
    return replace(board, dealer=board.dealer + 1, repeat=0)


def _end_match(board: Board, reason: Reason) -> Board:
    winner = ranking(board.scores)[0]
    scores = _add(board.scores, winner, board.deposits)
    return replace(board, scores=scores, deposits=0, outcome=Outcome(winner, reason))


def _add(scores: tuple[int, ...], seat: int, points: int) -> tuple[int, ...]:
    return tuple(score + points if each == seat else score for each, score in enumerate(scores))


def _rounded_up(points: int, parts: int) -> int:
    """One of so many equal parts, rounded up to a multiple of 100."""
    return -(-points // (parts * 100)) * 100
