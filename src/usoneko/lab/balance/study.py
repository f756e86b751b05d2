"""A study's results, and the kinds of section that its report is made of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from usoneko.core.text import Json, Text
from usoneko.lab.labels import Measure
from usoneko.lab.players import Player
from usoneko.lab.stats import Estimate

FORMAT_VERSION = 1


class Variant(NamedTuple):
    label: Text
    options: Json


class Row(NamedTuple):
    variant: Variant
    figures: Mapping[str, Estimate]  # a name like "yaku.riichi" is one of a family


class Chart(NamedTuple):
    """One figure, or a family of them, across the variants."""

    kind: Literal["dots", "stack", "grid"]
    title: Text
    measures: Mapping[str, Measure]
    note: Text | None = None
    even: float | None = None  # the value that means no advantage


class Section(NamedTuple):
    title: Text
    charts: Sequence[Chart]


@dataclass(frozen=True, slots=True)
class Study:
    game: str
    player: Player
    games: int
    seed: int
    rows: Sequence[Row]
    findings: Sequence[Text]
    sections: Sequence[Section]

    def to_data(self) -> Json:
        return {
            "version": FORMAT_VERSION,
            "game": self.game,
            "player": self.player.name,
            "effort": self.player.effort,
            "games": self.games,
            "seed": self.seed,
            "findings": [str(finding) for finding in self.findings],
            "variants": [
                {
                    "name": str(variant.label),
                    "options": variant.options,
                    "figures": {name: figure.to_data() for name, figure in figures.items()},
                }
                for variant, figures in self.rows
            ],
        }


def dots(name: str, label: Text, format: str, note: Text | None = None, even: float | None = None) -> Chart:
    return Chart("dots", label, {name: Measure(label, format)}, note, even)


def joined(first: Text | str, *others: Text | str | None) -> Text:
    """A variant's name, from those of its parts that are present."""
    return Text("{parts}", parts=[first, *filter(None, others)])


def quoted(estimate: Estimate, format: str = ".0%") -> str:
    measure = Measure(Text("{parts}"), format)
    return f"{measure.value(estimate.value)} {measure.interval(estimate)}".strip()
