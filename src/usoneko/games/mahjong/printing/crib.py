"""Each player's crib of yaku and points, made from the house rules in force."""

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Spacer

from usoneko.core.printing.document import Document
from usoneko.core.printing.prose import Prose
from usoneko.core.text import Text, text_in
from usoneko.games.mahjong.rules.house_rules import LIMIT
from usoneko.games.mahjong.rules.options import Options
from usoneko.games.mahjong.rules.scoreboard import shares
from usoneko.games.mahjong.rules.yaku import YAKU

_WIDTH, _HEIGHT, _PADDING = 186 * mm, 126 * mm, 4 * mm
_INNER = _WIDTH - 2 * _PADDING


def crib_sheets(document: Document, options: Options) -> None:
    """Two cribs to a page."""
    prose = Prose(document, size=7.8 if document.language == "ja" else 6.8, leading=1.25)
    for done in range(0, options.players, 2):
        grid = document.grid(1, min(2, options.players - done), _WIDTH, _HEIGHT)
        for x, y in grid.corners():
            top = y + _HEIGHT - _PADDING
            prose.place(_crib(prose, options), x + _PADDING, top, _INNER, _HEIGHT - 2 * _PADDING)
        document.cut_marks(grid)
        document.end_page(Text("One crib for each player."))


def _crib(prose: Prose, options: Options) -> list[Flowable]:
    rules = options.house_rules
    lines = [
        prose.body(yaku.meaning, Text("{worth}  {name}", worth=_worth(rules.han[yaku.id]), name=yaku.name))
        for yaku in sorted(YAKU, key=lambda yaku: rules.han[yaku.id])
        if rules.han[yaku.id]
    ]
    if rules.dora:
        lines.append(prose.body(Text("Each adds 1 han, but is not a yaku."), text_in("print", "Dora")))
    if not rules.need_yaku:
        lines.append(prose.body(Text("No yaku is needed: a plain win scores 1 han.")))
    half = -(-len(lines) // 2)
    rows = points_table(options)
    label = 38 * mm
    return [
        prose.heading(Text("Yaku and points for {players} players", players=options.players)),
        prose.columns(lines[:half], lines[half:], width=_INNER),
        Spacer(0, 1.5 * mm),
        prose.table(rows, [label] + [(_INNER - label) / len(rules.points)] * len(rules.points)),
    ]


def _worth(han: int) -> Text:
    return text_in("print", "[limit]") if han >= LIMIT else text_in("print", "[{han} han]", han=han)


def points_table(options: Options) -> list[list[Text | str]]:
    steps = [*options.house_rules.points]
    ends = [least - 1 for least in steps[1:]]
    spans = [
        f"{least}" if least == end else f"{least}–{end}" for least, end in zip(steps, ends, strict=False)
    ]

    def row(label: Text, dealer: bool, tsumo: bool) -> list[Text | str]:
        worth = (options.house_rules.points_for(han, dealer) for han in steps)
        paid = (shares(points, dealer, tsumo, options.players) for points in worth)
        return [label, *(" / ".join(f"{share.points:,}" for share in each) for each in paid)]

    return [
        [text_in("print", "Han"), *spans, f"{steps[-1]}+"],
        row(Text("Ron: the discarder pays"), dealer=False, tsumo=False),
        row(Text("Tsumo: dealer / others pay"), dealer=False, tsumo=True),
        row(Text("The dealer's ron"), dealer=True, tsumo=False),
        row(Text("The dealer's tsumo: each pays"), dealer=True, tsumo=True),
    ]
