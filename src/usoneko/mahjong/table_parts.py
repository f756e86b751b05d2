"""The table as parts of a view (see `core.parts`), to the types in `view_format`."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import cast

from usoneko.core.game import Outcome
from usoneko.core.parts import part, read_parts, written
from usoneko.mahjong.cards import NAMES, Card, Cards, dora_after, name_of, seat_wind
from usoneko.mahjong.points import standings
from usoneko.mahjong.table import Player, Shown, Table
from usoneko.mahjong.view_format import TableData

_WRITTEN = {card: written(name_of(card)) for card in (None, *range(len(NAMES)))}


def table_data(table: Table, known: Mapping[int, Player]) -> TableData:
    data = read_parts([deal_part(table), turn_part(table, known)])
    del data["phase"]
    return cast(TableData, data)


def deal_part(table: Table) -> str:
    return _deal_part(
        table.number, table.round_wind, table.dealer, table.repeat, table.indicator, table.deposits
    )


@lru_cache(4096)
def _deal_part(
    number: int, round_wind: Card, dealer: int, repeat: int, indicator: Card | None, deposits: int
) -> str:
    return part(
        {
            "number": number,
            "round": NAMES[round_wind],
            "dealer": dealer,
            "repeat": repeat,
            "indicator": name_of(indicator),
            "dora": None if indicator is None else NAMES[dora_after(indicator)],
            "deposits": deposits,
        }
    )


@lru_cache(4096)
def standings_part(scores: tuple[int, ...], outcome: Outcome | None) -> str:
    if outcome:
        return part({"scores": scores, "outcome": outcome.to_data(), "standings": standings(scores)})
    return part({"scores": scores, "outcome": None, "standings": None})


def turn_part(table: Table, known: Mapping[int, Player]) -> str:
    """As seen by someone who also knows these players' cards."""
    hands: Mapping[int, Player | Shown] = known
    if table.shown:
        hands = {**known, **{each.seat: each for each in table.shown}}
    drawing, seats = table.turn if table.phase == "turn" else None, []
    winds = _winds(table.dealer, len(table.scores))
    for seat, river in enumerate(table.rivers):
        cards, riichi = hands.get(seat), table.riichi[seat]
        drawn = cards.drawn if cards else None
        hand, has_drawn = _cards(cards.hand) if cards else "null", drawn is not None or seat == drawing
        seats.append(
            f'{{"wind":{winds[seat]},"river":{_cards(river)},'
            f'"riichi":{"null" if riichi is None else riichi},"hand":{hand},'
            f'"has_drawn":{"true" if has_drawn else "false"},"drawn":{_WRITTEN[drawn]}}}'
        )
    return f'"phase":"{table.phase}","left":{table.left},"turn":{table.turn},"seats":[{",".join(seats)}]'


@cache
def _winds(dealer: int, players: int) -> list[str]:
    return [_WRITTEN[seat_wind(seat, dealer, players)] for seat in range(players)]


@lru_cache(4096)
def _cards(cards: Cards) -> str:
    return f"[{','.join(map(_WRITTEN.__getitem__, cards))}]"
