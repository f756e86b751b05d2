"""Reading cards as people write them. What could mean two things is refused."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from usoneko.core.errors import NotationError
from usoneko.core.text import Text, excerpt
from usoneko.games.mahjong.rules.cards import BY_NAME, COPIES, DRAGONS, NAMES, Card, Cards

MAX_CHARACTERS = 1000  # a whole wall, with spaces, is about 340

_KANJI_NUMERALS = "一二三四五六七八九"
_CIRCLED = "①②③④⑤⑥⑦⑧⑨➀➁➂➃➄➅➆➇➈❶❷❸❹❺❻❼❽❾"
_KANJI_SUITS = {"萬": "m", "万": "m", "筒": "p", "索": "s"}
_HONOURS = {"東": 1, "东": 1, "南": 2, "西": 3, "北": 4, "白": 5, "發": 6, "発": 6, "发": 6, "中": 7}
# Unicode orders its tiles winds, red, green, white, characters, bamboo, circles.
_TILES = [f"{rank}z" for rank in "1234765"] + [f"{rank}{suit}" for suit in "msp" for rank in range(1, 10)]
_WHOLE_CARDS = {
    **{char: f"{rank}z" for char, rank in _HONOURS.items()},
    **{char: f"{place % 9 + 1}p" for place, char in enumerate(_CIRCLED)},
    **{chr(0x1F000 + place): name for place, name in enumerate(_TILES)},
}

# NFKC would turn ① into 1, so only full-width forms and CJK compatibility ideographs go through it.
_VARIANTS = re.compile("[\uf900-\ufaff\uff01-\uff9f]+")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
_GAP = r"[\s,、・\[\]]"
_SUIT = f"[mpsz{''.join(_KANJI_SUITS)}]"
_DIGITS = f"[0-9](?:[0-9]|{_GAP})*"
_COMMON = f"{_GAP}+|(?P<kanji>[{_KANJI_NUMERALS}]+)(?P<of>[{''.join(_KANJI_SUITS)}])?"
_SUIT_LAST = re.compile(f"{_COMMON}|(?P<digits>{_DIGITS})(?P<suit>{_SUIT})?|(?P<other>.)")
_SUIT_FIRST = re.compile(f"{_COMMON}|(?:(?P<suit>[mpsz]){_GAP}*)?(?P<digits>{_DIGITS})|(?P<other>.)")


def fold(text: str) -> str:
    """Lower case and ordinary widths, with circled digits left as they are."""
    return _VARIANTS.sub(
        lambda found: unicodedata.normalize("NFKC", found[0]), _INVISIBLE.sub("", text)
    ).lower()


def uses_japanese_convention(text: str) -> bool:
    """Whether digits with no suit are bamboo, as in 一二三①②③１２３ or １２３４５６東東."""
    folded = fold(text)
    if re.search(_SUIT, folded):
        return False
    if any(char in _KANJI_NUMERALS or char in _CIRCLED for char in folded):
        return True
    return bool(re.search("[０-９]", text)) and any(char in _HONOURS for char in folded)


def _no_suit(digits: str) -> NotationError:
    problem = Text("the digits “{digits}” have no suit: add m, p, s or z, as in 123m", digits=excerpt(digits))
    return NotationError("no_suit", problem)


def _names(text: str, bamboo: bool) -> Iterator[str]:
    first = re.search("[0-9mpsz]", text)
    pattern = _SUIT_FIRST if first and first[0].isalpha() else _SUIT_LAST
    for found in pattern.finditer(text):
        if found["kanji"]:
            suit = _KANJI_SUITS.get(found["of"], "m")
            yield from (f"{_KANJI_NUMERALS.index(char) + 1}{suit}" for char in found["kanji"])
        elif found["digits"]:
            groups = re.findall("[0-9]+", found["digits"])
            digits = "".join(groups)
            if not (found["suit"] or bamboo):
                raise _no_suit(digits)
            # "1 2 3 m" is plain, but in "456 77s" a suit may have been forgotten.
            if found["suit"] and 1 < len(groups) < len(digits):
                raise _no_suit(groups[-1 if pattern is _SUIT_FIRST else 0])
            suit = _KANJI_SUITS.get(found["suit"]) or found["suit"] or "s"
            yield from (f"{digit}{suit}" for digit in digits)
        elif char := found["other"]:
            if char in _WHOLE_CARDS:
                yield _WHOLE_CARDS[char]
            elif re.match(_SUIT, char):
                raise NotationError(
                    "no_digits", Text("the suit “{suit}” has no digits of its own", suit=char)
                )
            else:
                problem = Text(
                    "“{char}” is not a card: write cards as in 123m456p77s111z", char=excerpt(char)
                )
                raise NotationError("bad_character", problem)


def _card(name: str) -> Card:
    if name in BY_NAME:
        return BY_NAME[name]
    if name.endswith("z"):
        problem = Text("there is no {card}: the honours are 1z to 7z", card=name)
    elif name.startswith("0"):
        problem = Text("there is no {card}: Half Mahjong has no red fives, so write a 5", card=name)
    else:
        problem = Text("there is no {card}: Half Mahjong has no 8s or 9s", card=name)
    raise NotationError("no_such_card", problem)


def read_cards(text: str, *, bamboo: bool = False) -> Cards:
    """The cards in the order written. With `bamboo`, digits with no suit are known to be bamboo."""
    if len(text) > MAX_CHARACTERS:
        raise NotationError("too_long", Text("cards take at most {limit} characters", limit=MAX_CHARACTERS))
    return tuple(_card(name) for name in _names(fold(text), bamboo or uses_japanese_convention(text)))


def read_card(text: str, *, bamboo: bool = False) -> Card:
    cards = read_cards(text, bamboo=bamboo)
    if len(cards) != 1:
        problem = Text("“{text}” should be one card, such as 5m", text=excerpt(text))
        raise NotationError("wrong_count", problem)
    return cards[0]


def write_cards(cards: Iterable[Card]) -> str:
    """In the order given, each with its suit: `3m7p1z`."""
    return "".join(NAMES[card] for card in cards)


def check_in_deck(cards: Iterable[Card], dragons: bool) -> None:
    """Refuse cards that one deck cannot supply."""
    for card, copies in Counter(cards).items():
        if card in DRAGONS and not dragons:
            problem = Text(
                "{card} is a dragon, and dragons are not in play (--dragons adds them)", card=NAMES[card]
            )
            raise NotationError("no_dragons", problem)
        if copies > COPIES:
            problem = Text("there is a fifth copy of {card}: the deck has only four", card=NAMES[card])
            raise NotationError("fifth_copy", problem)
