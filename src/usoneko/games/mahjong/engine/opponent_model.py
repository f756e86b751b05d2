"""Reading opponents from their discards, by one small network that was fitted on self-play.

For each opponent and kind it gives the chance that they would win on it, that they hold a given unseen
copy, and that they discard a given unseen copy next. Furiten is a rule, not a guess: it gives exactly 0.
"""

import math

import numpy as np

from usoneko.core.jit import jit_with
from usoneko.games.mahjong.engine.public_state import SEATS, furiten_cards, seat_wind
from usoneko.games.mahjong.engine.shapes import HONOURS, INNER, KINDS, OUTER, Box, Record

FEATURES = 40
HIDDEN = 32
RISK, HOLDS, THROWS = 0, 1, 2
_FLAT_RISK = 0.09

READING = np.dtype(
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
    out[18], out[19] = both / 16, single / 16
    alike = unseen[card] * unseen[card] * 0.45
    return float(both + 0.3 * single + alike) * (1 - (safe >> card & 1))


@jit_with(**INNER)
def _describe(scene: Record, unseen: Record, reading: Record, seat: int) -> None:
    """The features of every kind, as one opponent's."""
    riichi, safe = scene.riichi[seat], reading.safe[seat]
    chosen = riichi + 1 if riichi >= 0 else scene.length[seat]  # later discards say nothing about the hand
    last = scene.river[seat, chosen - 1] if chosen else -99
    threat, safe_from_threats = False, -1
    for other in range(scene.players):
        if other != seat and scene.riichi[other] >= 0:
            threat = True
            safe_from_threats &= reading.safe[other]
    valued = seat_wind(scene, seat) | 1 << HONOURS + scene.round | 0b111 << 25
    total = 1e-3
    for card in range(scene.kinds):
        out = reading.features[seat, card]
        for feature in range(FEATURES):
            out[feature] = 0
        suit, rank = card // 7, card % 7
        out[0], out[1], out[2] = riichi >= 0, scene.length[seat] / 8, (riichi + 1) / 8
        out[3], out[4], out[5] = (scene.length[seat] - chosen) / 8, (scene.players - 4) / 2, scene.kinds > 25
        out[6] = chosen == 0
        out[11 if suit == 3 else 7 + min(rank, 6 - rank)] = 1
        out[12], out[13] = valued >> card & 1, card == scene.dora
        out[14] = suit < 3 and scene.dora // 7 == suit and 0 < abs(card - scene.dora) <= 2
        out[15], out[16], out[17] = unseen[card] / 4, unseen[card] == 0, unseen[card] == 1
        out[21] = _shapes(unseen, safe, card, out)
        total += out[21]
        out[23] = safe >> card & 1
        for index in range(chosen):
            thrown = scene.river[seat, index]
            inward = (thrown - card) * (1 if rank <= 3 else -1)
            if inward == 0:
                out[22] = 1
            elif suit < 3 and thrown // 7 == suit and abs(inward) <= 3:
                out[23 + inward if inward > 0 else 26 - inward] = 1
                if thrown == last:
                    out[29 + abs(inward)] = 1
            out[33] += (thrown // 7 == suit) / chosen
            out[34] += (thrown >= HONOURS) / 4
            out[35] += (thrown < HONOURS and 2 <= thrown % 7 <= 4) / 4
        out[36], out[37] = threat, threat and safe_from_threats >> card & 1 != 0
        out[38], out[39] = not scene.furiten, last >= HONOURS
    for card in range(scene.kinds):
        share = reading.features[seat, card, 21] / total
        reading.features[seat, card, 20] = math.log(share + 0.003) / 3 + 1
        reading.features[seat, card, 21] = 10 * share


@jit_with(**INNER)
def _predict(reading: Record, seat: int, card: int) -> None:
    for unit in range(HIDDEN):
        reading.hidden[unit] = reading.b1[unit]
    for feature in range(FEATURES):
        value = reading.features[seat, card, feature]
        if value:
            for unit in range(HIDDEN):
                reading.hidden[unit] += value * reading.w1[feature, unit]
    for output in range(3):
        logit = reading.b2[output]
        for unit in range(HIDDEN):
            logit += max(reading.hidden[unit], np.float32(0)) * reading.w2[output, unit]
        reading.chance[output, seat, card] = 1 / (1 + math.exp(-logit))


@jit_with(**OUTER)
def read(scene_in: Box, graph_in: Box, reading_in: Box, closely: bool) -> None:
    """Read every opponent of the surveyed seat, as that seat is about to discard.

    Unless `closely`, it knows only furiten: against a riichi, every other card is equally risky.
    """
    scene, graph, reading = scene_in[0], graph_in[0], reading_in[0]
    for seat in range(scene.players):
        reading.safe[seat] = furiten_cards(scene, seat)
    for seat in range(scene.players):
        if closely and seat != graph.seat:
            _describe(scene, graph.unseen, reading, seat)
        for card in range(KINDS):
            for output in range(3):
                reading.chance[output, seat, card] = 0
            if seat == graph.seat or card >= scene.kinds:
                continue
            if closely:
                _predict(reading, seat, card)
            elif scene.riichi[seat] >= 0:
                reading.chance[RISK, seat, card] = _FLAT_RISK
            if scene.furiten and reading.safe[seat] >> card & 1:
                reading.chance[RISK, seat, card] = 0
