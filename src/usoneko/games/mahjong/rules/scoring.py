"""What a complete hand is worth, item by item."""

from typing import NamedTuple

from usoneko.core.text import Text, text_in
from usoneko.games.mahjong.rules.cards import EAST, Card, Cards, dora_after, names
from usoneko.games.mahjong.rules.decomposition import Decomposition, Situation, decompositions
from usoneko.games.mahjong.rules.house_rules import LIMIT, HouseRules, built_in
from usoneko.games.mahjong.rules.view_format import GroupView, HanLine, ItemisedScore, Message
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

    decomposition: Decomposition
    situation: Situation
    lines: tuple[tuple[str, int], ...]  # (id, han): the yaku and then the dora
    han: int
    limit: bool
    points: int  # with the dealer's bonus
    title: Text | None

    @property
    def yaku(self) -> tuple[str, ...]:
        return tuple(line for line, _ in self.lines if line in BY_ID)

    @property
    def dealer(self) -> bool:
        return self.situation.seat_wind == EAST

    def itemised(self) -> ItemisedScore:
        hand = self.decomposition
        groups = tuple(
            GroupView(kind, names(cards), cards.index(hand.win) if place == hand.winning_group else None)
            for place, (kind, cards) in enumerate(hand.groups)
        )
        lines = tuple(self._line(line, han) for line, han in self.lines)
        title = Message.of(self.title) if self.title else None
        return ItemisedScore(groups, self.yaku, lines, self.han, self.limit, title, self.dealer, self.points)

    def _line(self, line: str, han: int) -> HanLine:
        name, meaning = describe(line, tsumo=self.situation.tsumo, dealer=self.dealer)
        return HanLine(line, han, Message.of(name), Message.of(meaning))


class _Valued(NamedTuple):
    han: int
    limit: bool
    yaku: dict[str, int]
    decomposition: Decomposition


def _value(decomposition: Decomposition, at: Situation, rules: HouseRules) -> _Valued:
    yaku = {each.id: han for each in YAKU if (han := rules.han[each.id]) and each.holds(decomposition, at)}
    if "double_riichi" in yaku:
        yaku.pop("riichi", None)
    if limits := {name: han for name, han in yaku.items() if han == LIMIT}:
        return _Valued(LIMIT, True, limits, decomposition)
    return _Valued(sum(yaku.values()), False, yaku, decomposition)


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
    """Ten cards and the winning one, divided for the most han, then the most triplets. None if incomplete."""
    valued = [_value(decomposition, at, rules) for decomposition in decompositions(hand, win)]
    if not valued:
        return None
    han, limit, lines, decomposition = max(
        valued, key=lambda v: (v.limit, v.han, len(v.decomposition.triplets))
    )
    if not limit and (lines or not rules.need_yaku):
        if rules.dora:
            lines |= _dora((*hand, win), at)
        lines = lines or {"complete": 1}
        han = sum(lines.values())
    points = rules.points_for(han, dealer=at.seat_wind == EAST)
    return Score(decomposition, at, tuple(lines.items()), han, limit, points, _title(han, rules))
