"""The kernels put together: from what one seat knows to a discard, and the numbers behind it."""

import json
import threading
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from usoneko.games.mahjong.engine import shapes
from usoneko.games.mahjong.engine.graph import GRAPH, grow, survey
from usoneko.games.mahjong.engine.opponent_model import READING, read
from usoneko.games.mahjong.engine.payoffs import PAYOFFS, appraise
from usoneko.games.mahjong.engine.public_state import LIMIT, SCENE, YAKU
from usoneko.games.mahjong.engine.shapes import Record
from usoneko.games.mahjong.engine.stakes import JUDGEMENT, choose, set_stakes
from usoneko.games.mahjong.engine.styles import Reach, Style
from usoneko.games.mahjong.engine.suits import tables
from usoneko.games.mahjong.engine.values import STAKES, VALUES, evaluate
from usoneko.games.mahjong.rules.cards import EAST, RANKS, Card, kinds
from usoneko.games.mahjong.rules.options import Options
from usoneko.games.mahjong.rules.points import NOT_READY_TOTAL
from usoneko.games.mahjong.rules.table import Table

FITTED = Path(__file__).with_name("fitted.json")

_ROOM = (1 << 9, 1 << 10, 1 << 13)  # nodes to try first, by the shanten searched
_threads = threading.local()


def blank(dtype: np.dtype[Any]) -> Record:
    return np.zeros(1, dtype)[0]


def pack(cards: Iterable[Card]) -> int:
    record = tables()
    hand = int(record["empty"])
    for card in cards:
        hand = shapes.add(record, hand, card)
    return hand


def opening_scene(options: Options) -> Record:
    """The rules and the starting scores, before the first deal."""
    scene, rules = blank(SCENE), options.house_rules
    scene["players"], scene["rounds"] = options.players, options.rounds
    scene["kinds"], scene["noten"] = len(kinds(options.dragons)), NOT_READY_TOTAL[options.players]
    scene["furiten"], scene["need_yaku"] = rules.furiten, rules.need_yaku
    scene["han"] = tuple(rules.han[name] for name in YAKU)
    scene["points"] = [rules.points_for(han) for han in range(LIMIT + 1)]
    scene["scores"][: options.players] = rules.starting_score
    scene["riichi"] = scene["indicator"] = scene["dora"] = -1
    return scene


def scene_of(options: Options, table: Table) -> Record:
    scene = opening_scene(options)
    scene["round"], scene["dealer"], scene["repeat"] = table.round_wind - EAST, table.dealer, table.repeat
    scene["deposits"], scene["left"] = table.deposits, table.left
    scene["scores"][: table.players] = table.scores
    if table.indicator is not None:
        scene["indicator"], scene["dora"] = table.indicator, table.dora
    for seat, (river, riichi) in enumerate(zip(table.rivers, table.riichi, strict=True)):
        scene["river"][seat, : len(river)] = river
        scene["length"][seat] = len(river)
        scene["riichi"][seat] = -1 if riichi is None else riichi
    return scene


@cache
def _fitted() -> dict[str, dict[str, Any]]:
    data: dict[str, dict[str, Any]] = json.loads(FITTED.read_text(encoding="utf-8"))
    return data


class Engine:
    """Working space for one decision at a time. Nothing carries over from one decision to the next."""

    def __init__(self) -> None:
        self.tables = tables()
        self.graph, self.values, self.stakes = blank(GRAPH), blank(VALUES), blank(STAKES)
        self.reading, self.payoffs, self.judgement = blank(READING), blank(PAYOFFS), blank(JUDGEMENT)
        for record, name in ((self.reading, "reading"), (self.payoffs, "payoffs")):
            for field, value in _fitted()[name].items():
                record[field] = value
        self._style: Style | None = None

    def search(self, scene: Record, seat: int, hand: int, reach: Reach) -> int:
        """Grow the graph, with as much of what is asked as fits in it. Returns the hand's shanten."""
        boxes = self.tables.base, scene.base, self.graph.base
        nearest = survey(*boxes, seat, hand)
        plans = [(nearest, -1)] if nearest <= reach.depth else []
        if nearest < reach.back:
            plans.insert(0, (nearest + 1, nearest if nearest < reach.swaps else -1))
        for deepest, swaps in [*plans, (-1, -1)]:
            room = reach.nodes if deepest >= len(_ROOM) else _ROOM[max(0, deepest)]
            while not (fits := grow(*boxes, deepest, swaps, room)) and room < reach.nodes:
                room = min(reach.nodes, 4 * room)
            if fits:
                break
        return nearest

    def decide(self, scene: Record, seat: int, hand: int, style: Style) -> tuple[Card, bool]:
        """The discard from eleven cards, and whether to declare riichi with it."""
        if style is not self._style:
            self._adopt(style)
        nearest = self.search(scene, seat, hand, style.reach)
        table, graph, reading, payoffs = scene.base, self.graph.base, self.reading.base, self.payoffs.base
        judgement, stakes = self.judgement.base, self.stakes.base
        read(table, graph, reading, style.reads)
        appraise(table, payoffs, seat)
        set_stakes(self.tables.base, table, graph, reading, payoffs, judgement, stakes)
        evaluate(table, graph, stakes, self.values.base)
        card = choose(table, graph, judgement, stakes, nearest)
        return card, bool(self.judgement["riichi"][card])

    def counts(self, hand: int) -> list[int]:
        """A packed hand's copies of each kind."""
        rows = self.tables["patterns"][[hand >> 16 * suit & 0xFFFF for suit in range(4)]]
        suits = [low | high << 16 for low, high in rows[:, [shapes.LOW_COUNTS, shapes.HIGH_COUNTS]].tolist()]
        return [suit >> 4 * rank & 15 for suit in suits for rank in range(RANKS)]

    def _adopt(self, style: Style) -> None:
        self._style = style
        self.payoffs["for_rank"] = style.for_rank
        for field, value in style._asdict().items():
            if field in self.judgement.dtype.names:
                self.judgement[field] = value


def engine() -> Engine:
    """This thread's engine."""
    if not hasattr(_threads, "engine"):
        _threads.engine = Engine()
    own: Engine = _threads.engine
    return own
