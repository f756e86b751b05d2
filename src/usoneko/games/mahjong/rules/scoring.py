"""What a complete hand is worth, item by item."""

from typing import NamedTuple

from usoneko.core.text import Text, text_in
from usoneko.games.mahjong.rules.cards import EAST, Card, Cards, dora_after, names
from usoneko.games.mahjong.rules.decomposition import Reading, Situation, readings
from usoneko.games.mahjong.rules.house_rules import LIMIT, HouseRules, built_in
from usoneko.games.mahjong.rules.view_format import HanLine, ScoreData
from usoneko.games.mahjong.rules.yaku import BY_ID, YAKU, describe

__all__ = ["Score", "Situation", "score"]

_TITLES = (
    (13, text_in("score", "Limit hand (yakuman)")),
    (11, text_in("score", "Sanbaiman")),
    (8, text_in("score", "Baiman")),
    (6, text_in("score", "Haneman")),
    (4, text_in("score", "Mangan")),
)


class Score(NamedTuple):
    """A complete hand that has no yaku, and needs one, has no lines, 0 han and 0 points."""

    reading: Reading
    situation: Situation
    lines: tuple[tuple[str, int], ...]  # (id, han): the yaku and then the dora
    han: int
    limit: bool
    points: int  # half as much again for the dealer
    title: Text | None

    @property
    def yaku(self) -> list[str]:
        return [line for line, _ in self.lines if line in BY_ID]

    @property
    def dealer(self) -> bool:
        return self.situation.seat_wind == EAST

    def to_data(self) -> ScoreData:
        reading = self.reading
        return {
            "groups": [
                {
                    "kind": kind,
                    "cards": names(cards),
                    "win": cards.index(reading.win) if place == reading.winning_group else None,
                }
                for place, (kind, cards) in enumerate(reading.groups)
            ],
            "yaku": self.yaku,
            "lines": [self._line(line, han) for line, han in self.lines],
            "han": self.han,
            "limit": self.limit,
            "title": self.title.to_data() if self.title else None,
            "dealer": self.dealer,
            "points": self.points,
        }

    def _line(self, line: str, han: int) -> HanLine:
        name, meaning = describe(line, tsumo=self.situation.tsumo, dealer=self.dealer)
        return {"id": line, "han": han, "name": name.to_data(), "meaning": meaning.to_data()}


class _Valued(NamedTuple):
    han: int
    limit: bool
    yaku: dict[str, int]
    reading: Reading


def _value(reading: Reading, at: Situation, rules: HouseRules) -> _Valued:
    worth = rules.han
    yaku = {each.id: worth[each.id] for each in YAKU if each.holds(reading, at) and worth[each.id]}
    if "double_riichi" in yaku:
        yaku.pop("riichi", None)
    if limits := {name: han for name, han in yaku.items() if han == LIMIT}:
        return _Valued(LIMIT, True, limits, reading)
    return _Valued(sum(yaku.values()), False, yaku, reading)


def _dora(cards: Cards, at: Situation) -> dict[str, int]:
    indicators = {"dora": at.indicator, "ura_dora": at.ura_indicator if at.riichi else None}
    counts = {line: cards.count(dora_after(card)) for line, card in indicators.items() if card is not None}
    return {line: count for line, count in counts.items() if count}


def _title(han: int, rules: HouseRules) -> Text | None:
    """The traditional names stand for amounts, so they apply only where the points are the standard ones."""
    if rules.points_for(han) != built_in("standard").points_for(han):
        return None
    return next((title for least, title in _TITLES if han >= least), None)


def score(hand: Cards, win: Card, at: Situation, rules: HouseRules) -> Score | None:
    """Ten cards and the winning one, read for the most han and then the most triplets. None if incomplete."""
    valued = [_value(reading, at, rules) for reading in readings(hand, win)]
    if not valued:
        return None
    han, limit, lines, reading = max(valued, key=lambda v: (v.limit, v.han, len(v.reading.triplets)))
    if not limit and (lines or not rules.need_yaku):
        if rules.dora:
            lines |= _dora((*hand, win), at)
        lines = lines or {"complete": 1}
        han = sum(lines.values())
    points = rules.points_for(han, dealer=at.seat_wind == EAST)
    return Score(reading, at, tuple(lines.items()), han, limit, points, _title(han, rules))
