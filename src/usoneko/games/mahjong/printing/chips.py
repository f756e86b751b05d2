"""Point chips, and the riichi and dealer markers."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from reportlab.lib.colors import Color, white
from reportlab.lib.units import mm

from usoneko.core.printing.document import BLUE, GREEN, INK, RED, SOFT, Document
from usoneko.core.text import Text, text_in
from usoneko.games.mahjong.rules.options import Options

_COLOURS = {100: SOFT, 500: GREEN, 1000: BLUE, 5000: RED, 10_000: INK, 50_000: GREEN, 100_000: RED}
_WIDTH, _HEIGHT, _COLUMNS, _ROWS = 35 * mm, 16 * mm, 5, 15

_Piece = tuple[str, Callable[[], None]]


def purse(score: int) -> list[int]:
    """Chips worth the starting score, with enough small ones to pay any amount."""
    chips: list[int] = []
    for value, larger in pairwise(_COLOURS):
        count = min(score // value, larger // value - 1)
        count += (score - count * value) % larger // value
        chips += [value] * count
        score -= count * value
    return chips + [max(_COLOURS)] * (score // max(_COLOURS))


def chip_sheets(document: Document, options: Options) -> None:
    chips = sorted(purse(options.house_rules.starting_score) * options.players)
    pieces: list[_Piece] = [(f"chip-{value}", partial(_chip, document, value)) for value in chips]
    riichi = partial(_marker, document, text_in("print", "RIICHI"), Text("with 1,000 points"), RED)
    pieces += [("riichi", riichi)] * options.players
    for name, wind in (("east", Text("East round")), ("south", Text("South round"))):
        pieces.append((f"dealer-{name}", partial(_marker, document, text_in("print", "DEALER"), wind, BLUE)))

    for start in range(0, len(pieces), _COLUMNS * _ROWS):
        page = pieces[start : start + _COLUMNS * _ROWS]
        grid = document.grid(_COLUMNS, -(-len(page) // _COLUMNS), _WIDTH, _HEIGHT)
        for (name, draw), (x, y) in zip(page, grid.corners(), strict=False):
            document.stamp(name, x, y, draw)
        document.cut_marks(grid)
        score = f"{options.house_rules.starting_score:,}"
        document.end_page(Text("Markers, and point chips: share them equally, {score} each.", score=score))


def _plate(document: Document, colour: Color, filled: bool) -> None:
    document.canvas.setStrokeColor(colour)
    document.canvas.setFillColor(colour)
    document.canvas.setLineWidth(1.2)
    document.canvas.roundRect(1.5 * mm, 1.5 * mm, _WIDTH - 3 * mm, _HEIGHT - 3 * mm, 3 * mm, fill=filled)


def _chip(document: Document, value: int) -> None:
    _plate(document, _COLOURS[value], filled=False)
    document.centred(_WIDTH / 2, 6.2 * mm, f"{value:,}", 14, _COLOURS[value])


def _marker(document: Document, name: Text, detail: Text, colour: Color) -> None:
    _plate(document, colour, filled=True)
    document.centred(_WIDTH / 2, 7.8 * mm, name, 13, white)
    document.centred(_WIDTH / 2, 3.8 * mm, detail, 7, white)
