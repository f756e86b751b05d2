"""The last lesson: what changes in riichi mahjong. The tests check each hand with the `mahjong` package."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from usoneko.core.text import Text, text_in


class Hand(NamedTuple):
    """Won by ron, by South in the East round, with no riichi or dora."""

    concealed: str
    win: str = ""
    called: tuple[str, ...] = ()

    @property
    def groups(self) -> list[tuple[list[str], str]]:
        """The cards to draw, in groups, each with its look."""
        groups = [(group, "") for group in self.concealed.split()] + [
            (each, "called") for each in self.called
        ]
        return [(codes(cards), look) for cards, look in (*groups, (self.win, "winning")) if cards]


class Exercise(NamedTuple):
    task: Text
    hand: Hand
    asks: Literal["waits", "yaku", "han", "fu", "points"]
    choices: Sequence[tuple[str, Text | str]]  # each value, and its label
    answer: str
    why: Text


class Example(NamedTuple):
    caption: Text
    hand: Hand
    yaku: str = ""  # the one that it shows


class Chapter(NamedTuple):
    title: Text
    text: Sequence[Text]
    examples: Sequence[Example]
    exercises: Sequence[Exercise]


def codes(cards: str) -> list[str]:
    return [rank + suit for ranks, suit in re.findall(r"(\d+)([mpsz])", cards) for rank in ranks]


def _cards(*choices: str) -> list[tuple[str, Text | str]]:
    return [(choice, "") for choice in choices]


def _numbers(*choices: int) -> list[tuple[str, Text | str]]:
    return [(str(choice), f"{choice:,}") for choice in choices]


_WAITS, _YAKU = Text("What is this hand waiting on?"), Text("This hand wins by ron. Which yaku does it have?")
_NONE = ("", text_in("riichi", "None: it cannot win"))
_TANYAO, _STRAIGHT = ("Tanyao", text_in("riichi", "All simples")), ("Ittsu", text_in("riichi", "Straight"))
_FU_HAND = Hand("999m 234p 567p 46s 22s", "5s")

CHAPTERS = (
    Chapter(
        Text("Eights and nines"),
        [
            Text(
                "Each suit runs to 9, and the dragons are always in: 136 tiles. The terminals are now 1 "
                "and 9, so a 7 is an ordinary tile."
            )
        ],
        [Example(Text("The six new tiles"), Hand("89m89p89s"))],
        [
            Exercise(
                _YAKU,
                Hand("234m 777m 567p 88p 67s", "8s"),
                "yaku",
                [_TANYAO, _STRAIGHT, _NONE],
                "Tanyao",
                Text("It has no 1, 9 or honour. In Half Mahjong the 7s would have spoilt it."),
            )
        ],
    ),
    Chapter(
        Text("A fourth set"),
        [
            Text(
                "You hold thirteen tiles, and the fourteenth wins: four sets and a pair. Waits, riichi, "
                "furiten and dora work as you know them."
            )
        ],
        [Example(Text("Four sets and a pair"), Hand("123m 789m 456p 111z 55s"))],
        [
            Exercise(
                _WAITS,
                Hand("123m 456p 999p 67s 33z"),
                "waits",
                _cards("5s", "58s", "89s"),
                "58s",
                Text("Three sets and the pair are done. A 6 and a 7 now wait on both sides."),
            )
        ],
    ),
    Chapter(
        Text("Chii, pon and kan"),
        [
            Text(
                "You may take a discard to finish a set, lay that set face up, and then discard. This "
                "opens your hand."
            ),
            Text(
                "An open hand is quicker, but cannot declare riichi. It loses the yaku for tsumo, all "
                "runs and twin runs, and several others are worth a han less."
            ),
        ],
        [
            Example(Text("Chii: a run, only from the player on your left"), Hand("", called=("345m",))),
            Example(Text("Pon: a triplet, from anyone"), Hand("", called=("777z",))),
            Example(
                Text("Kan: all four as one set. You draw a spare tile, and a new dora is turned up"),
                Hand("", called=("8888p",)),
            ),
        ],
        [
            Exercise(
                _YAKU,
                Hand("456p 678s 99p 34s", "2s", ("123m",)),
                "yaku",
                [("Pinfu", text_in("riichi", "All runs")), _TANYAO, _NONE],
                "",
                Text(
                    "Closed, it would be all runs. After the chii it has no yaku. Know your yaku before "
                    "you call."
                ),
            ),
            Exercise(
                Text("One suit with honours is 3 han in a closed hand. What is this one, after a chii?"),
                Hand("234p 888p 444z 1p", "1p", ("567p",)),
                "han",
                _numbers(1, 2, 3),
                "2",
                Text("Opening the hand costs it one han."),
            ),
        ],
    ),
    Chapter(
        Text("The yaku that return"),
        [
            Text(
                "Some yaku did not fit in ten cards. All triplets now needs four of them, and ten orphans"
                " becomes thirteen."
            )
        ],
        [
            Example(
                Text("Seven pairs: 2 han, closed only"),
                Hand("22m 99m 44p 77p 11s 88s 3z", "3z"),
                "Chiitoitsu",
            ),
            Example(
                Text("Straight, 1 to 9 in one suit: 2 han, or 1 if open"),
                Hand("123p 456p 789p 555m 2s", "2s"),
                "Ittsu",
            ),
            Example(
                Text("Two twin runs: 3 han, closed only"), Hand("234m 234m 789s 789s 5p", "5p"), "Ryanpeikou"
            ),
            Example(Text("Thirteen orphans: a limit"), Hand("119m 19p 19s 123456z", "7z"), "Kokushi Musou"),
        ],
        [
            Exercise(
                _YAKU,
                Hand("123s 456s 79s 333p 44m", "8s"),
                "yaku",
                [("Chiitoitsu", text_in("riichi", "Seven pairs")), _STRAIGHT, _NONE],
                "Ittsu",
                Text("The 8 completes 123, 456 and 789 of bamboo."),
            )
        ],
    ),
    Chapter(
        Text("Fu"),
        [
            Text(
                "Below 5 han, points also depend on fu, the minor points. Start at 20. Add 10 for a "
                "closed ron, or 2 for a tsumo, and 2 for an edge, middle or pair wait."
            ),
            Text(
                "An open triplet adds 2. Double that if it is concealed, and again for terminals or "
                "honours; a kan is four times a triplet. A pair of dragons or of your winds adds 2. Round"
                " up to ten. All runs by tsumo stays at 20, and seven pairs is always 25."
            ),
            Text(
                "At 30 fu, a ron of 1, 2 or 3 han pays 1,000, 2,000 or 3,900. At 40 fu it pays 1,300, "
                "2,600 or 5,200. The dealer gets about half as much again."
            ),
        ],
        [],
        [
            Exercise(
                Text("This closed hand wins by ron, after riichi. How many fu?"),
                _FU_HAND,
                "fu",
                _numbers(30, 40, 50),
                "40",
                Text("20, with 10 for the closed ron, 8 for the concealed 9s and 2 for the middle wait."),
            ),
            Exercise(
                Text("Riichi is its only yaku, and you are not the dealer. What does the discarder pay?"),
                _FU_HAND,
                "points",
                _numbers(1000, 1300, 2000),
                "1300",
                Text("One han at 40 fu."),
            ),
        ],
    ),
)


def facts() -> dict[str, object]:
    return {"chapters": CHAPTERS, "codes": codes}
