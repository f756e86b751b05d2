"""What one seat, or a spectator, knows: the table, its own cards and its own events."""

import json
from dataclasses import dataclass
from itertools import chain

from usoneko.core.game import Outcome
from usoneko.core.parts import Parts, part, read_parts
from usoneko.core.text import Json
from usoneko.core.trail import Trail
from usoneko.games.mahjong.rules import choices
from usoneko.games.mahjong.rules.actions import RON, TSUMO, Action
from usoneko.games.mahjong.rules.cards import COPIES, HAND_SIZE, NAMES, Card
from usoneko.games.mahjong.rules.efficiency import tally, without
from usoneko.games.mahjong.rules.options import Options
from usoneko.games.mahjong.rules.scoring import score
from usoneko.games.mahjong.rules.table import Player, Table
from usoneko.games.mahjong.rules.table_parts import deal_part, standings_part, turn_part
from usoneko.games.mahjong.rules.view_format import VERSION, Ready, Wait, Why, Worth

_DISTANCES = {
    (card, left): part({name: left}) for card, name in enumerate(NAMES) for left in range(HAND_SIZE)
}
_NO_HAND = '"shanten":null,"shanten_after":{}'
_NO_WAITS = part({"worth": None, "ready": None, "ready_after": {}, "why": None})


@dataclass(slots=True)
class View:
    seat: int | None
    options: Options
    table: Table
    player: Player | None  # the viewer's own cards
    legal: tuple[Action, ...]
    outcome: Outcome | None
    events: Trail[Json]

    @property
    def to_act(self) -> tuple[int, ...]:
        if self.table.phase == "turn":
            return (self.table.turn,)
        return (self.seat,) if self.legal and self.seat is not None else ()

    @property
    def scores(self) -> tuple[int, ...]:
        return self.table.scores

    def seen(self) -> list[int]:
        """By kind, the copies in this viewer's sight: its own cards, the rivers and the indicator."""
        indicator = () if self.table.indicator is None else (self.table.indicator,)
        return tally(chain(*self.table.rivers), self.player.cards if self.player else (), indicator)

    def snapshot(self) -> Json:
        """A `view_format.Snapshot`."""
        return {
            "version": VERSION,
            "game": "mahjong",
            "seat": self.seat,
            "options": self.options.to_data(),
            "house_rules_name": self.options.house_rules.name,
            **read_parts(self.parts()),
        }

    def parts(self) -> Parts:
        table, seat, player, legal = self.table, self.seat, self.player, self.legal
        listed = '"' + '","'.join(legal) + '"' if legal else ""
        to_act = self.to_act  # at most one
        return (
            deal_part(table),
            standings_part(table.scores, self.outcome),
            turn_part(table, {seat: player} if seat is not None and player else {}),
            f'"to_act":[{to_act[0] if to_act else ""}],"legal":[{listed}]',
            *(self._own_parts(seat, player) if seat is not None and player else (_NO_HAND, _NO_WAITS)),
        )

    def to_json(self) -> str:
        return json.dumps({**self.snapshot(), "events": list(self.events)}, separators=(",", ":"))

    def _own_parts(self, seat: int, player: Player) -> tuple[str, str]:
        if self.outcome:
            return _NO_HAND, _NO_WAITS
        after = player.after
        if player.drawn is not None and self.table.riichi[seat] is not None:
            after = {player.drawn: player.shanten}
        listed = ",".join(map(_DISTANCES.__getitem__, after.items()))
        distances = f'"shanten":{player.shanten},"shanten_after":{{{listed}}}'
        if not player.waits and not player.missed and 0 not in after.values():
            return distances, _NO_WAITS
        ready = [card for card, left in after.items() if left == 0]
        return distances, part(
            {
                "worth": self._worth(seat, player),
                "ready": self._ready(self.table, seat, player) if player.waits else None,
                "ready_after": {NAMES[card]: self._ready_after(seat, player, card) for card in ready},
                "why": self._why(seat, player),
            }
        )

    def _worth(self, seat: int, player: Player) -> Worth | None:
        table, tsumo = self.table, TSUMO in self.legal
        if not tsumo and RON not in self.legal:
            return None
        card = player.cards[-1] if tsumo else table.rivers[table.turn][-1]
        worth = score(player.hand, card, table.situation(seat, tsumo), self.options.house_rules)
        return {"han": worth.han, "points": worth.points} if worth else None

    def _ready(self, table: Table, seat: int, player: Player) -> Ready:
        rules, seen = self.options.house_rules, self.seen()

        def han(card: Card, tsumo: bool) -> int:
            worth = score(player.hand, card, table.situation(seat, tsumo, now=False), rules)
            return worth.han if worth else 0

        listed: dict[Card, Wait] = {
            card: {
                "card": NAMES[card],
                "unseen": COPIES - seen[card],
                "ron": han(card, False),
                "tsumo": han(card, True),
            }
            for card in player.waits
        }
        obstacle = choices.furiten(table, seat, player, rules)
        if not obstacle and (worthless := tuple(card for card, wait in listed.items() if not wait["ron"])):
            obstacle = choices.no_yaku(table, seat, worthless, rules)
        return {"waits": list(listed.values()), "why": obstacle.to_data() if obstacle else None}

    def _ready_after(self, seat: int, player: Player, card: Card) -> Ready:
        table, hand = self.table, without(player.cards, card)
        rivers = tuple((*river, card) if each == seat else river for each, river in enumerate(table.rivers))
        after = Player.holding(hand, 0)._replace(passed=None if table.riichi[seat] is None else player.passed)
        return self._ready(table._replace(rivers=rivers), seat, after)

    def _why(self, seat: int, player: Player) -> Why | None:
        obstacle = player.missed
        if player.drawn is not None and player.drawn in player.waits:
            obstacle = choices.obstacle(self.table, seat, player, player.drawn, self.options.house_rules)
        return obstacle.to_data() if obstacle else None
