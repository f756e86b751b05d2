"""The five kinds of action, and reading them."""

import re

from usoneko.core.errors import NotationError
from usoneko.core.text import Text, excerpt
from usoneko.games.mahjong.rules.cards import NAMES, Card
from usoneko.games.mahjong.rules.notation import MAX_CHARACTERS, fold, read_card


class Action(str):
    """An action is its own notation, such as "discard 5m", with the parts at hand."""

    __slots__ = ()

    @property
    def kind(self) -> str:
        return self.partition(" ")[0]

    @property
    def card(self) -> Card | None:
        return _CARDS.get(self)


DISCARDS = tuple(Action(f"discard {name}") for name in NAMES)
RIICHIS = tuple(Action(f"riichi {name}") for name in NAMES)
TSUMO, RON, PASS = Action("tsumo"), Action("ron"), Action("pass")

_CARDS = {action: card for actions in (DISCARDS, RIICHIS) for card, action in enumerate(actions)}
_BY_TEXT: dict[str, Action] = {action: action for action in (*DISCARDS, *RIICHIS, TSUMO, RON, PASS)}
_ALONE = {"tsumo": TSUMO, "ツモ": TSUMO, "ron": RON, "ロン": RON, "pass": PASS, "パス": PASS}
_WITH_CARD = {"discard": DISCARDS, "打": DISCARDS, "riichi": RIICHIS, "リーチ": RIICHIS, "立直": RIICHIS}
_WORD_AND_CARD = re.compile(f"({'|'.join(_WITH_CARD)})(.+)")


def read_action(action: object) -> Action:
    """Capitals, full-width characters, spacing and any way of writing a card are forgiven."""
    text = action if isinstance(action, str) else str(action)
    if known := _BY_TEXT.get(text):
        return known
    if len(text) <= MAX_CHARACTERS:
        folded = fold(text).strip()
        if folded in _ALONE:
            return _ALONE[folded]
        if found := _WORD_AND_CARD.fullmatch(folded):
            # Capitals tell the honour S from the suit, so the card keeps its case where it can.
            written = text.strip()[-len(found[2]) :]
            card = written if fold(written) == found[2] else found[2]
            return _WITH_CARD[found[1]][read_card(card.strip())]
    problem = Text(
        "“{text}” is not an action: say discard 5m, riichi 5m, tsumo, ron or pass", text=excerpt(text)
    )
    raise NotationError("bad_action", problem)
