"""Names and number formats for the figures that the arena and the balance study report."""

from collections.abc import Mapping
from typing import NamedTuple

from usoneko.core.text import Text, text_in
from usoneko.lab.stats import Estimate


class Measure(NamedTuple):
    label: Text
    format: str  # as in `format(value, …)`

    def value(self, value: float | None) -> str:
        return "–" if value is None else format(value, self.format)

    def interval(self, estimate: Estimate) -> str:
        if estimate.low is None:
            return ""
        return f"[{self.value(estimate.low)}, {self.value(estimate.high)}]"


ARENA: Mapping[str, Mapping[str, Measure]] = {
    "doubt": {
        "win_rate": Measure(text_in("lab", "Win rate"), ".1%"),
        "win_rate_first": Measure(text_in("lab", "… moving first"), ".1%"),
        "win_rate_second": Measure(text_in("lab", "… moving second"), ".1%"),
        "lie_rate": Measure(text_in("lab", "Moves that are lies"), ".1%"),
        "doubts_per_game": Measure(text_in("lab", "Doubts a game"), ".2f"),
        "right_doubt_rate": Measure(text_in("lab", "Doubts that are right"), ".1%"),
    },
    "mahjong": {
        "mean_rank": Measure(text_in("lab", "Mean rank"), ".3f"),
        "first_place_rate": Measure(text_in("lab", "First places"), ".1%"),
        "mean_score": Measure(text_in("lab", "Mean score"), ",.0f"),
        "win_rate": Measure(text_in("lab", "Hands won"), ".1%"),
        "deal_in_rate": Measure(text_in("lab", "Hands dealt into"), ".1%"),
        "riichi_rate": Measure(text_in("lab", "Hands with riichi"), ".1%"),
    },
}
