"""Half Mahjong for `lab.batched`: the kernel's matches, stopped at every decision, in encoding 0."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from usoneko.core.jit import jit_with
from usoneko.core.keys import new_key
from usoneko.core.options import one_of
from usoneko.games.mahjong.engine import match as kernel
from usoneko.games.mahjong.engine.engine import initial_state
from usoneko.games.mahjong.engine.public_state import furiten_cards, place
from usoneko.games.mahjong.engine.shapes import (
    HONOURS,
    INNER,
    KINDS,
    OUTER,
    Box,
    Record,
    count,
    held,
    int64,
    spare,
)
from usoneko.games.mahjong.engine.suits import tables as suit_tables
from usoneko.games.mahjong.research.encoding import LONGEST_RIVER, NUMBERS, OWN_ROWS, ROWS_A_SEAT
from usoneko.games.mahjong.rules.cards import COPIES, WINDS
from usoneko.games.mahjong.rules.options import MAX_WALLS, read_options
from usoneko.games.mahjong.rules.referee import State
from usoneko.games.mahjong.rules.scoreboard import MAX_DEALS_IN_A_ROW

POINTS_A_REWARD = 10_000  # in an episode of one hand
_TSUMO, _RON, _PASS = (NUMBERS[name] for name in ("tsumo", "ron", "pass"))
_WINDS = len(WINDS)

_SETTINGS = np.dtype(
    [
        ("one_hand", "?"),
        ("starting_score", "i8"),
        ("draws", "i8"),
        ("given", "i8"),  # how many walls were given
        ("walls", "u1", (MAX_WALLS, COPIES * KINDS)),
    ],
    align=True,
)
_DECISION = np.dtype(
    [
        ("hands", "i8"),  # dealt in this match
        ("seat", "i8"),  # who is asked: the seat that has drawn, or one that may say ron
        ("legal", "i8"),  # a bit for each action
        ("han", "i8"),  # what that seat would win with
        ("card", "i8"),  # the discard that awaits claims
        ("riichi", "?"),  # whether it declares
    ],
    align=True,
)


class Batch:
    def __init__(self, count: int, one_hand: bool = False, **given: Any) -> None:
        options, walls = read_options(given)
        self.start = State.start(new_key(), options, walls)
        settings = np.zeros(1, _SETTINGS)
        settings["one_hand"] = one_of("one_hand", one_hand, (False, True))
        settings["starting_score"] = options.house_rules.starting_score
        settings["draws"], settings["given"] = options.draws, len(walls)
        for number, wall in enumerate(walls):
            settings["walls"][0, number, : len(wall)] = wall
        self._secrets = np.zeros(count, kernel.MATCH)
        self._secrets["has_dora"] = options.house_rules.dora
        publics = initial_state(options).base.repeat(count)
        self._boxes = suit_tables().base, settings, publics, self._secrets, np.zeros(count, _DECISION)

    def reset(self, seeds: NDArray[np.uint64]) -> None:
        self._secrets["random"] = seeds
        _reset_all(*self._boxes)

    def play(self, actions: NDArray[np.int64], rewards: NDArray[np.float32], done: NDArray[np.bool_]) -> int:
        return _play_all(*self._boxes, actions, rewards, done)

    def observe(
        self, observation: NDArray[np.float32], mask: NDArray[np.int8], seat: NDArray[np.int64]
    ) -> None:
        _observe_all(*self._boxes, observation, mask, seat)


@jit_with(**INNER)
def _draw(tables: Record, public: Record, match: Record, decision: Record) -> None:
    kernel.draw(tables, public, match)
    seat = decision.seat = match.turn
    hand = match.hand[seat]
    decision.han = kernel.winning_han(tables, public, match, seat, match.drawn, seat == match.turn)
    decision.legal = held(tables, hand) if public.riichi[seat] < 0 else 1 << match.drawn
    decision.legal |= int64(decision.han > 0) << _TSUMO
    if kernel.may_riichi(tables, public, match):
        decision.legal |= spare(tables, hand) << KINDS


@jit_with(**INNER)
def _deal(tables_in: Box, settings: Record, public_in: Box, match_in: Box, decision: Record) -> None:
    if decision.hands < settings.given:
        for index in range(COPIES * KINDS):
            match_in[0].wall[index] = settings.walls[decision.hands, index]
    else:
        kernel.shuffle(public_in, match_in)
    decision.hands += 1
    kernel.deal(tables_in, public_in, match_in)
    _draw(tables_in[0], public_in[0], match_in[0], decision)


@jit_with(**INNER)
def _new_match(settings: Record, public: Record, decision: Record) -> None:
    public.round = public.dealer = public.repeat = public.deposits = decision.hands = 0
    public.scores[: public.players] = settings.starting_score


@jit_with(**OUTER)
def _reset_all(tables: Box, settings: Box, publics: Box, matches: Box, decisions: Box) -> None:
    for n in range(len(publics)):
        _new_match(settings[0], publics[n], decisions[n])
        _deal(tables, settings[0], publics[n : n + 1], matches[n : n + 1], decisions[n])


@jit_with(**INNER)
def _ask_next(tables: Record, public: Record, match: Record, decision: Record) -> bool:
    """Finds the next seat in turn order that may say ron, if there is one."""
    seat = (decision.seat + 1) % public.players
    while seat != match.turn:
        decision.han = kernel.winning_han(tables, public, match, seat, decision.card, seat == match.turn)
        if decision.han:
            decision.seat, decision.legal = seat, 1 << _RON | 1 << _PASS
            return True
        seat = (seat + 1) % public.players
    return False


@jit_with(**INNER)
def _play(tables: Record, public: Record, match: Record, decision: Record, action: int) -> bool:
    """True if the hand is over."""
    if action == _TSUMO:
        kernel.settle(public, match, decision.seat, decision.han)
        return True
    if action < _TSUMO:
        decision.card, decision.riichi = action % KINDS, action >= KINDS
        kernel.lay_down(tables, public, match, decision.card)
    if action != _RON and _ask_next(tables, public, match, decision):
        return False
    winner = decision.seat if action == _RON else -1
    if kernel.close_discard(public, match, decision.card, decision.riichi, winner, decision.han):
        return True
    _draw(tables, public, match, decision)
    return False


@jit_with(**INNER)
def _reward(settings: Record, public: Record, seat: int) -> float:
    score = public.scores[seat]
    if settings.one_hand:
        return float((score - settings.starting_score) / POINTS_A_REWARD)
    ahead = 0
    for other in range(public.players):
        ahead += public.scores[other] > score or (public.scores[other] == score and other < seat)
    return float(1 - 2 * ahead / (public.players - 1))


@jit_with(**OUTER)
def _play_all(
    tables: Box,
    settings_in: Box,
    publics: Box,
    matches: Box,
    decisions: Box,
    actions: Any,
    rewards: Any,
    done: Any,
) -> int:
    settings = settings_in[0]
    for n in range(len(publics)):
        if not (0 <= actions[n] <= _PASS and decisions[n].legal >> actions[n] & 1):
            return n
    for n in range(len(publics)):
        if not _play(tables[0], publics[n], matches[n], decisions[n], actions[n]):
            continue
        if matches[n].over or settings.one_hand:
            done[n] = True
            for seat in range(publics[n].players):
                rewards[n, seat] = _reward(settings, publics[n], seat)
            _new_match(settings, publics[n], decisions[n])
        _deal(tables, settings, publics[n : n + 1], matches[n : n + 1], decisions[n])
    return -1


@jit_with(**INNER)
def _fill(row: Any, value: float) -> None:
    share = np.float32(min(max(value, 0), 1))
    for card in range(KINDS):
        row[card] = share


@jit_with(**INNER)
def _total_points(public: Record) -> int:
    points = public.deposits
    for seat in range(public.players):
        points += public.scores[seat]
    return int(max(points, 1))


@jit_with(**INNER)
def _own_rows(tables: Record, public: Record, match: Record, decision: Record, rows: Any) -> None:
    seat, waits = decision.seat, match.waits[decision.seat]
    for card in range(KINDS):
        rows[0, card] = count(tables, match.hand[seat], card) / COPIES
        rows[1, card] = waits >> card & 1
    for row in range(2, 7):
        _fill(rows[row], 0.0)
    if seat == match.turn:
        rows[2, match.drawn] = 1
    else:
        rows[3, decision.card] = 1
    if public.indicator >= 0:
        rows[4, public.indicator] = 1
    rows[5, HONOURS + public.round] = 1
    if place(public, seat) < _WINDS:
        rows[6, HONOURS + place(public, seat)] = 1
    _fill(rows[7], 1.0 * (public.furiten and waits != 0 and waits & furiten_cards(public, seat) != 0))
    _fill(rows[9], public.deposits / _total_points(public))
    _fill(rows[10], public.repeat / MAX_DEALS_IN_A_ROW)


@jit_with(**INNER)
def _seat_rows(public: Record, match: Record, decision: Record, seat: int, rows: Any) -> None:
    _fill(rows[0], 0.0)
    _fill(rows[1], 0.0)
    length, declared = public.length[seat], public.riichi[seat]
    pending = seat == match.turn and seat != decision.seat  # a discard that the kernel's river lacks
    for index in range(length + pending):
        card = public.river[seat, index] if index < length else decision.card
        rows[0, card] += 1 / COPIES
        rows[1, card] = (index + 1) / LONGEST_RIVER
    _fill(rows[2], ((length if pending and decision.riichi else declared) + 1) / LONGEST_RIVER)
    _fill(rows[3], public.scores[seat] / _total_points(public))
    _fill(rows[4], 1.0 * (seat == public.dealer))
    _fill(rows[5], 1.0 * (seat == match.turn))
    _fill(rows[6], seat / (public.players - 1))


@jit_with(**OUTER)
def _observe_all(
    tables: Box,
    settings: Box,
    publics: Box,
    matches: Box,
    decisions: Box,
    observations: Any,
    masks: Any,
    seats: Any,
) -> None:
    for n in range(len(publics)):
        public, decision, rows = publics[n], decisions[n], observations[n]
        seats[n] = decision.seat
        _own_rows(tables[0], public, matches[n], decision, rows)
        _fill(rows[8], public.left / settings[0].draws)
        for ahead in range(public.players):
            seat = (decision.seat + ahead) % public.players
            _seat_rows(public, matches[n], decision, seat, rows[OWN_ROWS + ROWS_A_SEAT * ahead :])
        for action in range(_PASS + 1):
            masks[n, action] = decision.legal >> action & 1
