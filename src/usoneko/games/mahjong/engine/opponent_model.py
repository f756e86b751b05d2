"""Predicts opponents' cards from their discards, by one small network that was fitted on self-play.

For each opponent and kind it gives the chance that they would win on it, that they hold a given unseen
copy, and that they discard a given unseen copy next. Furiten is a rule, not a guess: it gives exactly 0.
"""

import math

import numpy as np

from usoneko.core.jit import jit_with
from usoneko.games.mahjong.engine.public_state import SEATS, furiten_cards, seat_wind
from usoneko.games.mahjong.engine.shapes import HONOURS, INNER, KINDS, OUTER, Box, Record

# The inputs for one opponent and one card, in the order that the weights were fitted in.
IN_RIICHI, DISCARDS_MADE, RIICHI_TURN, SINCE_RIICHI, TABLE_SIZE, WITH_DRAGONS, NO_CHOICES = range(7)
FROM_EDGE = 7  # four flags: a terminal, then inwards to a four
IS_HONOUR, IS_VALUED, IS_DORA, NEAR_DORA, UNSEEN, NONE_UNSEEN, ONE_UNSEEN = range(11, 18)
TWO_SIDED_WAITS, ONE_SIDED_WAITS, LOG_WAIT_SHARE, WAIT_SHARE, WAS_DISCARDED, IS_FURITEN = range(18, 24)
INNER_DISCARD, OUTER_DISCARD, LAST_DISCARD = 24, 27, 30  # three flags each: one to three ranks away
SAME_SUIT_DISCARDS, HONOUR_DISCARDS, MIDDLE_DISCARDS = range(33, 36)
OTHER_RIICHI, SAFE_FROM_RIICHI, NO_FURITEN_RULE, LAST_WAS_HONOUR = range(36, 40)
FEATURES = 40
HIDDEN = 32
RISK, HOLDS, DISCARDS = 0, 1, 2
_FLAT_RISK = 0.09

OPPONENT_MODEL = np.dtype(
    [
        ("w1", "f4", (FEATURES, HIDDEN)),
        ("b1", "f4", HIDDEN),
        ("w2", "f4", (3, HIDDEN)),
        ("b2", "f4", 3),
        ("hidden", "f4", HIDDEN),
        ("safe", "i8", SEATS),  # the kinds that furiten forbids each seat to win on
        ("features", "f4", (SEATS, KINDS, FEATURES)),
        ("chance", "f4", (3, SEATS, KINDS)),  # 0 for one's own seat
    ],
    align=True,
)


@jit_with(**INNER)
def _shapes(unseen: Record, safe: int, card: int, out: Record) -> float:
    """Count the ways to hold a wait on a card. Returns them weighted by how often players keep each."""
    rank = card % 7
    both, single = 0, 0
    if card < HONOURS:
        below = unseen[card - 2] * unseen[card - 1] if rank >= 2 else 0
        above = unseen[card + 1] * unseen[card + 2] if rank <= 4 else 0
        both += below if rank >= 3 and not safe >> card - 3 & 1 else 0
        both += above if rank <= 3 and not safe >> card + 3 & 1 else 0
        single += below * (rank == 2) + above * (rank == 4)
        single += unseen[card - 1] * unseen[card + 1] if 1 <= rank <= 5 else 0
    out[TWO_SIDED_WAITS], out[ONE_SIDED_WAITS] = both / 16, single / 16
    alike = unseen[card] * unseen[card] * 0.45
    return float(both + 0.3 * single + alike) * (1 - (safe >> card & 1))


@jit_with(**INNER)
def _set_features(public: Record, unseen: Record, model: Record, seat: int) -> None:
    """The features of every kind, as one opponent's."""
    riichi, safe = public.riichi[seat], model.safe[seat]
    chosen = riichi + 1 if riichi >= 0 else public.length[seat]  # later discards say nothing about the hand
    last = public.river[seat, chosen - 1] if chosen else -99
    threat, safe_from_threats = False, -1
    for other in range(public.players):
        if other != seat and public.riichi[other] >= 0:
            threat = True
            safe_from_threats &= model.safe[other]
    valued = seat_wind(public, seat) | 1 << HONOURS + public.round | 0b111 << 25
    total = 1e-3
    for card in range(public.kinds):
        out = model.features[seat, card]
        for feature in range(FEATURES):
            out[feature] = 0
        suit, rank = card // 7, card % 7
        out[IN_RIICHI], out[RIICHI_TURN] = riichi >= 0, (riichi + 1) / 8
        out[DISCARDS_MADE], out[SINCE_RIICHI] = public.length[seat] / 8, (public.length[seat] - chosen) / 8
        out[TABLE_SIZE], out[WITH_DRAGONS] = (public.players - 4) / 2, public.kinds > 25
        out[NO_CHOICES] = chosen == 0
        out[IS_HONOUR if suit == 3 else FROM_EDGE + min(rank, 6 - rank)] = 1
        out[IS_VALUED], out[IS_DORA] = valued >> card & 1, card == public.dora
        out[NEAR_DORA] = suit < 3 and public.dora // 7 == suit and 0 < abs(card - public.dora) <= 2
        out[UNSEEN], out[NONE_UNSEEN], out[ONE_UNSEEN] = (
            unseen[card] / 4,
            unseen[card] == 0,
            unseen[card] == 1,
        )
        out[WAIT_SHARE] = _shapes(unseen, safe, card, out)
        total += out[WAIT_SHARE]
        out[IS_FURITEN] = safe >> card & 1
        for index in range(chosen):
            discarded = public.river[seat, index]
            inward = (discarded - card) * (1 if rank <= 3 else -1)
            if inward == 0:
                out[WAS_DISCARDED] = 1
            elif suit < 3 and discarded // 7 == suit and abs(inward) <= 3:
                out[(INNER_DISCARD if inward > 0 else OUTER_DISCARD) + abs(inward) - 1] = 1
                if discarded == last:
                    out[LAST_DISCARD + abs(inward) - 1] = 1
            out[SAME_SUIT_DISCARDS] += (discarded // 7 == suit) / chosen
            out[HONOUR_DISCARDS] += (discarded >= HONOURS) / 4
            out[MIDDLE_DISCARDS] += (discarded < HONOURS and 2 <= discarded % 7 <= 4) / 4
        out[OTHER_RIICHI], out[SAFE_FROM_RIICHI] = threat, threat and safe_from_threats >> card & 1 != 0
        out[NO_FURITEN_RULE], out[LAST_WAS_HONOUR] = not public.furiten, last >= HONOURS
    for card in range(public.kinds):
        share = model.features[seat, card, WAIT_SHARE] / total
        model.features[seat, card, LOG_WAIT_SHARE] = math.log(share + 0.003) / 3 + 1
        model.features[seat, card, WAIT_SHARE] = 10 * share


@jit_with(**INNER)
def _predict(model: Record, seat: int, card: int) -> None:
    for unit in range(HIDDEN):
        model.hidden[unit] = model.b1[unit]
    for feature in range(FEATURES):
        value = model.features[seat, card, feature]
        if value:
            for unit in range(HIDDEN):
                model.hidden[unit] += value * model.w1[feature, unit]
    for output in range(3):
        logit = model.b2[output]
        for unit in range(HIDDEN):
            logit += max(model.hidden[unit], np.float32(0)) * model.w2[output, unit]
        model.chance[output, seat, card] = 1 / (1 + math.exp(-logit))


@jit_with(**OUTER)
def predict(public_in: Box, graph_in: Box, model_in: Box, by_network: bool) -> None:
    """Predict for every opponent of the graph's seat, as that seat is about to discard.

    Without `by_network`, it knows only furiten: against a riichi, every other card is equally risky.
    """
    public, graph, model = public_in[0], graph_in[0], model_in[0]
    for seat in range(public.players):
        model.safe[seat] = furiten_cards(public, seat)
    for seat in range(public.players):
        if by_network and seat != graph.seat:
            _set_features(public, graph.unseen, model, seat)
        for card in range(KINDS):
            for output in range(3):
                model.chance[output, seat, card] = 0
            if seat == graph.seat or card >= public.kinds:
                continue
            if by_network:
                _predict(model, seat, card)
            elif public.riichi[seat] >= 0:
                model.chance[RISK, seat, card] = _FLAT_RISK
            if public.furiten and model.safe[seat] >> card & 1:
                model.chance[RISK, seat, card] = 0
