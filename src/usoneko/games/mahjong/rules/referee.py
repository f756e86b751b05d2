"""The course of a match: deal, draw, discard, claims, the end of a hand, the next deal.

A `Referee` is scratch paper for one action. It copies what it is given, so states stay immutable.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, Self, TypeVar, cast

from usoneko.core.game import Outcome
from usoneko.core.keys import shuffled
from usoneko.core.text import Json
from usoneko.games.mahjong.rules import choices, points
from usoneko.games.mahjong.rules.actions import RIICHIS, Action
from usoneko.games.mahjong.rules.cards import (
    EAST,
    HAND_SIZE,
    NAMES,
    Card,
    Cards,
    deck,
    dora_after,
    name_of,
    names,
)
from usoneko.games.mahjong.rules.efficiency import without
from usoneko.games.mahjong.rules.obstacles import Obstacle
from usoneko.games.mahjong.rules.options import Options
from usoneko.games.mahjong.rules.scoring import score
from usoneko.games.mahjong.rules.table import Player, Shown, Table
from usoneko.games.mahjong.rules.table_parts import table_data
from usoneko.games.mahjong.rules.view_format import DealEvent, DrawEvent, Event, ResultEvent, WinData

MAX_DEALS_IN_A_ROW = 8

T = TypeVar("T")


class Reason(StrEnum):
    ROUNDS_PLAYED = "rounds_played"
    BUST = "bust"


def _put(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])


class Referee:
    __slots__ = ("asked", "claimed", "key", "news", "options", "outcome", "players", "table", "walls")

    def __init__(
        self,
        key: bytes,
        options: Options,
        walls: tuple[Cards, ...],
        table: Table,
        players: Sequence[Player] = (),
        asked: tuple[int, ...] = (),
        claimed: tuple[int, ...] = (),
    ) -> None:
        self.key = key
        self.options = options
        self.walls = walls
        self.table = table
        self.players = list(players)
        self.asked = asked
        self.claimed = claimed
        self.outcome: Outcome | None = None
        self.news: list[list[Json]] = [[] for _ in range(options.players + 1)]  # by seat, then the spectator

    @classmethod
    def start(cls, key: bytes, options: Options, walls: tuple[Cards, ...]) -> Self:
        scores = (options.house_rules.starting_score,) * options.players
        referee = cls(key, options, walls, Table(0, EAST, 0, 0, None, scores, 0, 0, 0, "over", (), ()))
        referee._deal(EAST, 0, 0)
        return referee

    def take_turn(self, action: Action) -> None:
        """A legal action of the seat that has drawn."""
        if (card := action.card) is None:
            self._win(self.table.turn, None)
        else:
            self._discard(card, action is RIICHIS[card])

    def answer(self, seat: int, ron: bool) -> None:
        """Nothing shows until the last answer is in, so their order cannot matter."""
        self.asked = tuple(other for other in self.asked if other != seat)
        if ron:
            self.claimed = (*self.claimed, seat)
        if self.asked:
            return
        turn, card = self.table.turn, self.table.rivers[self.table.turn][-1]
        if not self.claimed:
            self._go_on(self._waiting_on(card))
            return
        winner, *others = sorted(self.claimed, key=lambda claimant: (claimant - turn) % self.options.players)
        self.claimed = ()
        for other in others:
            self._tell_missed(other, card, Obstacle("turn_order", (card,)))
        self._win(winner, turn)

    def _tell(self, viewer: int, event: Event) -> None:
        self.news[viewer].append(cast(Json, event))

    def _tell_all(self, event: Event) -> None:
        data = cast(Json, event)
        for news in self.news:
            news.append(data)

    def _tell_missed(self, seat: int, card: Card, obstacle: Obstacle) -> None:
        turn, why = self.table.turn, obstacle.to_data()
        self._tell(seat, {"type": "missed", "seat": seat, "discarder": turn, "card": NAMES[card], "why": why})

    def _deal(self, round_wind: Card, dealer: int, repeat: int) -> None:
        options, count, number = self.options, self.options.players, self.table.number + 1
        if len(self.walls) < number:
            self.walls = (*self.walls, tuple(shuffled(deck(options.dragons), self.key, f"wall {number}")))
        wall = self.walls[number - 1]
        starts = [(seat - dealer) % count * HAND_SIZE for seat in range(count)]
        hands = [tuple(sorted(wall[start : start + HAND_SIZE])) for start in starts]
        self.players = [Player.holding(hand) for hand in hands]
        self.table = table = self.table._replace(
            number=number,
            round_wind=round_wind,
            dealer=dealer,
            repeat=repeat,
            indicator=wall[-1] if options.house_rules.dora else None,
            left=options.draws,
            rivers=((),) * count,
            riichi=(None,) * count,
            shown=(),
        )
        event: DealEvent = {
            "type": "deal",
            "number": number,
            "round": NAMES[round_wind],
            "dealer": dealer,
            "repeat": repeat,
            "indicator": name_of(table.indicator),
            "dora": name_of(table.dora),
            "left": table.left,
            "deposits": table.deposits,
            "scores": list(table.scores),
            "hand": None,
        }
        for seat, hand in enumerate(hands):
            self._tell(seat, event | {"hand": names(hand)})
        self._tell(count, event)
        self._draw(dealer)

    def _draw(self, seat: int) -> None:
        table, options = self.table, self.options
        card = self.walls[table.number - 1][HAND_SIZE * options.players + options.draws - table.left]
        self.table = table.moved_on(table.left - 1, seat, "turn", table.rivers, table.riichi)
        self.players[seat] = self.players[seat].drawing(card)
        hidden: DrawEvent = {"type": "draw", "seat": seat, "card": None}
        self._tell_all(hidden)
        self.news[seat][-1] = {**hidden, "card": NAMES[card]}

    def _discard(self, card: Card, riichi: bool) -> None:
        table, seat = self.table, self.table.turn
        player, river = self.players[seat], table.rivers[seat]
        if card == player.drawn:
            passed = None if table.riichi[seat] is None else player.passed
            self.players[seat] = Player(player.hand, player.shanten, player.waits, passed=passed)
        else:
            hand = tuple(sorted(without(player.cards, card)))
            self.players[seat] = Player.holding(hand, player.after[card])
        rivers = _put(table.rivers, seat, (*river, card))
        declared = _put(table.riichi, seat, len(river)) if riichi else table.riichi
        self.table = table.moved_on(table.left, seat, "claim", rivers, declared)
        self._tell_all({"type": "discard", "seat": seat, "card": NAMES[card], "riichi": riichi})

        waiting = self._waiting_on(card)
        for other in waiting:
            player = self.players[other]
            obstacle = choices.obstacle(self.table, other, player, card, self.options.house_rules)
            self.players[other] = player._replace(missed=obstacle)
            if obstacle:
                self._tell_missed(other, card, obstacle)
            else:
                self.asked = (*self.asked, other)
        if not self.asked:
            self._go_on(waiting)

    def _waiting_on(self, card: Card) -> list[int]:
        turn = self.table.turn
        return [seat for seat, player in enumerate(self.players) if card in player.waits and seat != turn]

    def _go_on(self, waiting: list[int]) -> None:
        """The discard was not won on, by any of the seats that waited on it."""
        table, seat = self.table, self.table.turn
        river = table.rivers[seat]
        if self.options.house_rules.furiten:
            for other in waiting:
                if self.players[other].passed is None:
                    self.players[other] = self.players[other]._replace(passed=river[-1])
        if table.riichi[seat] == len(river) - 1:
            scores = _put(table.scores, seat, table.scores[seat] - points.DEPOSIT)
            self.table = table._replace(scores=scores, deposits=table.deposits + points.DEPOSIT)
            self._tell_all({"type": "deposit", "seat": seat, "points": points.DEPOSIT})
        if table.left:
            self._draw((seat + 1) % self.options.players)
        else:
            ready = [bool(player.waits) for player in self.players]
            shown = [seat for seat, is_ready in enumerate(ready) if is_ready]
            self._end_hand("draw", shown, points.draw_changes(ready), None)

    def _win(self, winner: int, discarder: int | None) -> None:
        table, player, rules = self.table, self.players[winner], self.options.house_rules
        card = player.drawn if discarder is None else table.rivers[discarder][-1]
        assert card is not None
        situation = table.situation(winner, tsumo=discarder is None)
        ura = self.walls[table.number - 1][-2] if situation.riichi and rules.dora else None
        worth = score(player.hand, card, situation._replace(ura_indicator=ura), rules)
        assert worth is not None
        changes = points.win_changes(worth.points, winner, discarder, table.dealer, table.players)
        changes[winner] += table.deposits
        win: WinData = {
            **worth.to_data(),
            "seat": winner,
            "discarder": discarder,
            "card": NAMES[card],
            "ura_indicator": name_of(ura),
            "ura_dora": None if ura is None else NAMES[dora_after(ura)],
            "deposits": table.deposits,
        }
        self._end_hand("tsumo" if discarder is None else "ron", [winner], changes, win)

    def _end_hand(
        self, kind: Literal["tsumo", "ron", "draw"], shown: list[int], changes: list[int], win: WinData | None
    ) -> None:
        """`shown` holds the winner, or the ready seats at a draw: the dealer stays if among them."""
        players = self.players
        ended = self.table._replace(
            phase="over", shown=tuple(Shown(seat, players[seat].hand, players[seat].drawn) for seat in shown)
        )
        scores = tuple(before + change for before, change in zip(ended.scores, changes, strict=True))
        self.table = ended._replace(scores=scores, deposits=0 if win else ended.deposits)
        following = self._next_deal(ended.dealer in shown)
        event: ResultEvent = {
            "type": "result",
            "kind": kind,
            "table": table_data(ended, {}),
            "win": win,
            "ready": None if win else [names(player.waits) or None for player in players],
            "payments": [
                {"seat": seat, "points": -change} for seat, change in enumerate(changes) if change < 0
            ],
            "changes": changes,
            "scores": list(scores),
            "next_dealer": following[1] if following else None,
        }
        for seat, player in enumerate(players):
            self._tell(seat, event | {"table": table_data(ended, {seat: player})})
        self._tell(len(players), event)
        if following:
            self._deal(*following)
        else:
            self._end_match()

    def _next_deal(self, dealer_stays: bool) -> tuple[Card, int, int] | None:
        """The next hand's round wind, dealer and repeat, or None if the match is over."""
        table = self.table
        last_seat = table.dealer == table.players - 1
        last_deal = last_seat and table.round_wind == EAST + self.options.rounds - 1
        if min(table.scores) < 0:
            return None
        if dealer_stays and table.repeat + 1 < MAX_DEALS_IN_A_ROW:
            if last_deal and points.ranking(table.scores)[0] == table.dealer:
                return None
            return table.round_wind, table.dealer, table.repeat + 1
        if last_deal:
            return None
        return (table.round_wind + 1, 0, 0) if last_seat else (table.round_wind, table.dealer + 1, 0)

    def _end_match(self) -> None:
        table = self.table
        winner = points.ranking(table.scores)[0]
        scores = _put(table.scores, winner, table.scores[winner] + table.deposits)
        reason = Reason.BUST if min(table.scores) < 0 else Reason.ROUNDS_PLAYED
        self.table = table._replace(scores=scores, deposits=0)
        self.outcome = Outcome(winner, reason)
        self._tell_all(
            {
                "type": "end",
                "winner": winner,
                "reason": reason.value,
                "deposits": table.deposits,
                "standings": points.standings(scores),
            }
        )
