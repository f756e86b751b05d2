"""What the arena reports for Half Mahjong."""

import math
from functools import partial

from usoneko.core.stats import Figure, mean, rate
from usoneko.core.text import Json, text_in
from usoneko.games.mahjong.research.tally import tally

__all__ = ["DEFAULT_OPTIONS", "FIGURES", "tally"]

DEFAULT_OPTIONS: Json = {}
FIGURES = {
    "mean_rank": Figure(
        text_in("lab", "Mean rank"), ".3f", partial(mean, least=1), lambda t, seat: (t["ranks"][seat], 1)
    ),
    "first_place_rate": Figure(
        text_in("lab", "First places"), ".1%", rate, lambda t, seat: (t["winner"] == seat, 1)
    ),
    "mean_score": Figure(
        text_in("lab", "Mean score"),
        ",.0f",
        partial(mean, least=-math.inf),
        lambda t, seat: (t["scores"][seat], 1),
    ),
    "win_rate": Figure(
        text_in("lab", "Hands won"), ".1%", rate, lambda t, seat: (t["wins"][seat], t["hands"])
    ),
    "deal_in_rate": Figure(
        text_in("lab", "Hands dealt into"), ".1%", rate, lambda t, seat: (t["deal_ins"][seat], t["hands"])
    ),
    "riichi_rate": Figure(
        text_in("lab", "Hands with riichi"), ".1%", rate, lambda t, seat: (t["riichis"][seat], t["hands"])
    ),
}
