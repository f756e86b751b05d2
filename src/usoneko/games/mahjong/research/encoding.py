"""Half Mahjong in numbers, version 0 (docs/research.md). A change of meaning needs a new version.

Seats are counted from the observer, in turn order, so that one policy can play any of them.
"""

import numpy as np
from numpy.typing import NDArray

from usoneko.core.text import Json
from usoneko.games.mahjong.rules.actions import DISCARDS, PASS, RIICHIS, RON, TSUMO, Action
from usoneko.games.mahjong.rules.cards import COPIES, NAMES
from usoneko.games.mahjong.rules.legality import furiten
from usoneko.games.mahjong.rules.referee import State
from usoneko.games.mahjong.rules.scoreboard import MAX_DEALS_IN_A_ROW, ranking
from usoneko.games.mahjong.rules.view import View

_ACTIONS = (*DISCARDS, *RIICHIS, TSUMO, RON, PASS)
NUMBERS: dict[str, int] = {action: number for number, action in enumerate(_ACTIONS)}

OWN_ROWS, ROWS_A_SEAT = 11, 7
LONGEST_RIVER = 18

Placed = tuple[int, ...]


def action_count(view: View) -> int:
    return len(_ACTIONS)


def shape(view: View) -> tuple[int, ...]:
    return OWN_ROWS + ROWS_A_SEAT * view.options.players, len(NAMES)


def legal(view: View, placed: Placed) -> list[int]:
    return sorted(NUMBERS[action] for action in view.legal)


def name(view: View, number: int) -> str:
    return str(_ACTIONS[number])


def observe(view: View, placed: Placed) -> NDArray[np.float32]:
    table, seat, player = view.table, view.seat, view.player
    assert seat is not None and player is not None
    rows = np.zeros(shape(view), np.float32)
    points = max(sum(table.scores) + table.deposits, 1)
    np.add.at(rows[0], [*player.cards], 1 / COPIES)
    rows[1, [*player.waits]] = 1
    claimed = table.rivers[table.turn][-1] if table.phase == "claim" else None
    for row, card in enumerate(
        (player.drawn, claimed, table.indicator, table.round_wind, table.wind(seat)), 2
    ):
        if card is not None:
            rows[row, card] = 1
    rows[7] = furiten(table, seat, player, view.options.house_rules) is not None
    rows[8] = table.left / view.options.draws
    rows[9] = table.deposits / points
    rows[10] = table.repeat / MAX_DEALS_IN_A_ROW
    for ahead, block in enumerate(np.split(rows[OWN_ROWS:], table.players)):
        other = (seat + ahead) % table.players
        for place, card in enumerate(table.rivers[other]):
            block[0, card] += 1 / COPIES
            block[1, card] = (place + 1) / LONGEST_RIVER
        if (declared := table.riichi[other]) is not None:
            block[2] = (declared + 1) / LONGEST_RIVER
        block[3] = table.scores[other] / points
        block[4] = other == table.dealer
        block[5] = other == table.turn
        block[6] = other / (table.players - 1)
    return rows.clip(0, 1)


def next_seat(state: State) -> int:
    """Those who may say ron are asked in turn order, so the first to say it wins."""
    return min(state.to_act, key=lambda seat: (seat - state.table.turn) % state.options.players)


def action(view: View, chosen: Placed) -> Action:
    return _ACTIONS[chosen[-1]]


def play(state: State, seat: int, action: Action) -> State:
    state = state.apply(seat, action)
    while state.claimed:  # a later seat's answer could change nothing
        state = state.apply(state.asked[0], PASS)
    return state


def returns(state: State) -> list[float]:
    """From 1 for first place to -1 for last, in equal steps."""
    order = ranking(state.scores)
    return [1 - 2 * order.index(seat) / (len(order) - 1) for seat in range(len(order))]


def picture(snapshot: Json) -> str:
    lines = [f"hand {snapshot['number']}, dora {snapshot['dora'] or '-'}, {snapshot['left']} left"]
    for number, (seat, score) in enumerate(zip(snapshot["seats"], snapshot["scores"], strict=True)):
        hand = " ".join(filter(None, [*(seat["hand"] or ["??"] * 10), seat["drawn"]]))
        river = " ".join(card + "*" * (place == seat["riichi"]) for place, card in enumerate(seat["river"]))
        lines.append(f"{number} {seat['wind'] or '--'} {score:6} {hand} | {river}".rstrip())
    return "\n".join(lines)
