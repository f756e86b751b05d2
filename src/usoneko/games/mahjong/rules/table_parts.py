"""The table as parts of a view (see `core.parts`), to the types in `view_format`."""

from collections.abc import Mapping
from functools import lru_cache
from typing import cast

from usoneko.core.game import Outcome
from usoneko.core.parts import part, read_parts, written
from usoneko.games.mahjong.rules.cards import NAMES, Card, Cards, dora_after, name_of, seat_wind
from usoneko.games.mahjong.rules.points import standings
from usoneko.games.mahjong.rules.table import Player, Shown, Table
from usoneko.games.mahjong.rules.view_format import TableData

_WRITTEN = {card: written(name_of(card)) for card in (None, *range(len(NAMES)))}
_DRAWN = {card: f',"has_drawn":{written(card is not None)},"drawn":{name}' for card, name in _WRITTEN.items()}
_HIDDEN = {drawing: f'null,"has_drawn":{written(drawing)},"drawn":null' for drawing in (False, True)}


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
    phase, turn, seats = table.phase, table.turn, []
    openings = _openings(table.dealer, table.riichi)
    for seat, river in enumerate(table.rivers):
        if cards := hands.get(seat):
            hand = f"{_cards(cards.hand)}{_DRAWN[cards.drawn]}"
        else:
            hand = _HIDDEN[seat == turn and phase == "turn"]
        seats.append(f'{openings[seat]}{_cards(river)},"hand":{hand}}}')
    return f'"phase":"{phase}","left":{table.left},"turn":{turn},"seats":[{",".join(seats)}]'


@lru_cache(4096)
def _openings(dealer: int, riichi: tuple[int | None, ...]) -> list[str]:
    """Each seat's text as far as its river."""
    return [
        f'{{"wind":{_WRITTEN[seat_wind(seat, dealer, len(riichi))]},"riichi":{written(place)},"river":'
        for seat, place in enumerate(riichi)
    ]


@lru_cache(4096)
def _cards(cards: Cards) -> str:
    return f"[{','.join(map(_WRITTEN.__getitem__, cards))}]"
