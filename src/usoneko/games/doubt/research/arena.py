"""What the arena reports for Doubt Chess."""

from usoneko.core.stats import Figure, mean, rate
from usoneko.core.text import text_in
from usoneko.games.doubt.research.tally import tally

__all__ = ["DEFAULT_OPTIONS", "FIGURES", "tally"]

DEFAULT_OPTIONS = {"best_of": 1}
FIGURES = {
    "win_rate": Figure(text_in("lab", "Win rate"), ".1%", rate, lambda t, seat: (t["winner"] == seat, 1)),
    "win_rate_first": Figure(
        text_in("lab", "… moving first"), ".1%", rate, lambda t, seat: (t["winner"] == seat == 0, seat == 0)
    ),
    "win_rate_second": Figure(
        text_in("lab", "… moving second"), ".1%", rate, lambda t, seat: (t["winner"] == seat == 1, seat == 1)
    ),
    "lie_rate": Figure(
        text_in("lab", "Moves that are lies"),
        ".1%",
        rate,
        lambda t, seat: (t["lies"][seat], t["moves"][seat]),
    ),
    "doubts_per_game": Figure(
        text_in("lab", "Doubts a game"), ".2f", mean, lambda t, seat: (t["doubts"][seat], t["games"])
    ),
    "right_doubt_rate": Figure(
        text_in("lab", "Doubts that are right"),
        ".1%",
        rate,
        lambda t, seat: (t["right_doubts"][seat], t["doubts"][seat]),
    ),
}
