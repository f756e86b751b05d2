"""The whole printable set of Half Mahjong."""

from usoneko.core.printing.document import Document
from usoneko.games.mahjong.game import TITLE
from usoneko.games.mahjong.printing.cards import card_sheets
from usoneko.games.mahjong.printing.chips import chip_sheets
from usoneko.games.mahjong.printing.crib import crib_sheets
from usoneko.games.mahjong.printing.sheets import rules_sheet, teaching_sheet
from usoneko.games.mahjong.rules.options import read_options


def make(
    paper: str,
    language: str,
    players: int = 4,
    house_rules: object = None,
    backs: bool = False,
    dragons: bool = False,
) -> bytes:
    """The dragons' cards are always printed; `dragons` puts their yaku on the crib."""
    options, _ = read_options({"players": players, "house_rules": house_rules, "dragons": dragons})
    document = Document(TITLE, paper, language, duplex=backs)
    rules_sheet(document, options)
    teaching_sheet(document, options)
    crib_sheets(document, options)
    chip_sheets(document, options)
    card_sheets(document)
    return document.finish()
