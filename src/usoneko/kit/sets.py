"""A whole printable set, as the bytes of a PDF."""

from usoneko.doubt import game as doubt
from usoneko.doubt.options import read_options as doubt_options
from usoneko.kit import doubt_sheet, mahjong_sheets
from usoneko.kit.document import Document
from usoneko.kit.doubt_parts import board_sheets, piece_sheets
from usoneko.kit.mahjong_cards import card_sheets
from usoneko.kit.mahjong_chips import chip_sheets
from usoneko.kit.mahjong_crib import crib_sheets
from usoneko.mahjong import game as mahjong
from usoneko.mahjong.options import read_options as mahjong_options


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
