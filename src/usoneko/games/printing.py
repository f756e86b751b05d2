"""A whole printable set, as the bytes of a PDF."""

from usoneko.core.printing.document import Document
from usoneko.games.doubt import game as doubt
from usoneko.games.doubt.printing import sheet as doubt_sheet
from usoneko.games.doubt.printing.parts import board_sheets, piece_sheets
from usoneko.games.doubt.rules.options import read_options as doubt_options
from usoneko.games.mahjong import game as mahjong
from usoneko.games.mahjong.printing import sheets as mahjong_sheets
from usoneko.games.mahjong.printing.cards import card_sheets
from usoneko.games.mahjong.printing.chips import chip_sheets
from usoneko.games.mahjong.printing.crib import crib_sheets
from usoneko.games.mahjong.rules.options import read_options as mahjong_options


def doubt_set(paper: str, language: str, pieces: str | None = None) -> bytes:
    """Always in the tile look: the cat edition is a boxed product."""
    options = doubt_options({"edition": "classic", "pieces": pieces})
    document = Document(doubt.TITLE, paper, language)
    doubt_sheet.rules_sheet(document, options.pieces)
    board_sheets(document, options.size)
    piece_sheets(document, options.pieces)
    return document.finish()


def mahjong_set(
    paper: str, language: str, players: int = 4, house_rules: object = None, backs: bool = False
) -> bytes:
    options, _ = mahjong_options({"players": players, "house_rules": house_rules})
    document = Document(mahjong.TITLE, paper, language, duplex=backs)
    mahjong_sheets.rules_sheet(document, options)
    mahjong_sheets.teaching_sheet(document, options)
    crib_sheets(document, options)
    chip_sheets(document, options)
    card_sheets(document)
    return document.finish()
