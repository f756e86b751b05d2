"""A study as one HTML file, with no scripts and nothing to fetch."""

import json
import math
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from usoneko.core.balance import Chart, Row
from usoneko.core.stats import Estimate
from usoneko.core.text import Text, text_in
from usoneko.games import registry
from usoneko.lab.balance.study import Study

_MOST_TICKS = 4


class Axis(NamedTuple):
    """Round values that take in every interval of a chart."""

    ticks: Sequence[float]
    format: str

    def at(self, value: float) -> str:
        return f"{100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]):.2f}%"


def axis(chart: Chart, rows: Sequence[Row]) -> Axis:
    values = [
        x for row in rows for name in chart.measures for x in row.figures.get(name, ()) if x is not None
    ]
    values.append(chart.even or 0)  # where no value is special, the axis starts from zero
    low, high = min(values), max(values)
    span = high - low or 1
    power = 10.0 ** math.floor(math.log10(span / _MOST_TICKS))
    step = next(power * n for n in (1, 2, 5, 10) if span / (power * n) <= _MOST_TICKS)
    first = math.floor(low / step + 1e-9)
    last = max(math.ceil(high / step - 1e-9), first + 1)
    percent = next(iter(chart.measures.values())).format.endswith("%")
    decimals = max(0, -math.floor(math.log10(step) + 1e-9) - 2 * percent)
    return Axis([n * step for n in range(first, last + 1)], f",.{decimals}{'%' if percent else 'f'}")


def _shade(estimate: Estimate) -> str:
    """Rare things must still show against none at all."""
    return f"{50 * math.sqrt(min(estimate.value or 0, 1)):.0f}%"


def html(study: Study, language: str) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "say": lambda text: text.render(language),
        "shade": _shade,
        "formatted": format,
        "as_json": lambda data: json.dumps(data, ensure_ascii=False),
    }
    words = {
        "title": Text("{game}: balance study", game=registry.game(study.game).TITLE),
        "method": Text(
            "In every seat: {player} · {games} matches a variant · seed {seed} · Usoneko {version}",
            player=study.player.label,
            games=format(study.games, ","),
            seed=study.seed,
            version=version("usoneko"),
        ),
        "caution": Text(
            "These figures describe bots, and people may play quite differently. Lines and brackets are 95% "
            "intervals, so about one in twenty misses the true value by chance."
        ),
        "findings": text_in("lab", "Findings"),
        "figures": text_in("lab", "Figures and intervals"),
        "rules": text_in("lab", "The exact options of each variant"),
    }
    template = environment.get_template("report.html.jinja")
    return template.render(study=study, language=language, words=words, axis=axis)
