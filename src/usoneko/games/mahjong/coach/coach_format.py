"""The JSON of the coach: a hint's details, the review, the drills and the calculator's chances.

Cards and winds are notation, and chances run from 0 to 1. `TextData` is `Text.to_data()`.
"""

from collections.abc import Sequence
from typing import Literal, TypedDict

from usoneko.core.text import Json

REVIEW_VERSION = 1

TextData = Json


class ChanceRow(TypedDict):
    """By one's own draws alone. The figures are None for a hand too far from ready to work out."""

    card: str | None  # the discard; None for a hand of ten cards
    ready: float | None
    win: float | None
    points: int | None  # expected, declaring riichi where that pays
    quiet_points: int | None  # expected, never declaring it
    riichi: bool  # the hand is ready, and declaring now pays


class DiscardRow(ChanceRow):
    """One possible discard at a real table. Here `riichi` is whether the coach would declare with it."""

    shanten: int
    useful: Sequence[str]
    count: int  # unseen copies of the useful kinds
    risk: float  # of dealing in to anyone
    risks: list[float]  # by seat; exactly 0 for oneself and where furiten makes it so
    cost: int  # against the coach's choice, in points or their equivalent in final rank


class HintDetails(TypedDict):
    discards: list[DiscardRow]  # best first; empty when the hint is to win


class Decision(TypedDict):
    step: int  # an index into the match's steps
    number: int  # of the hand in the match, from 1
    round: str  # the hand is called East (or South) `dealer + 1`
    dealer: int
    repeat: int
    turn: int  # which of the player's discards in the hand, from 1
    hand: Sequence[str]  # ten cards, sorted
    drawn: str | None  # None if the decision was to pass on a win
    action: str
    best: str  # the coach's action
    cost: int  # as in DiscardRow; 0 if the two agree. Of a win let go, its points
    verdict: Literal["best", "equal", "inaccuracy", "mistake"]  # "equal": different, but about as good
    reason: TextData  # for the coach's action, set against the player's
    discards: list[DiscardRow]


class Review(TypedDict):
    """Every discard that was a free choice, and every win let go."""

    version: int
    game: Literal["mahjong"]
    seat: int
    decisions: list[Decision]  # the costliest first, and then in order of play
    agreed: int  # how many are "best" or "equal"
    cost: int  # the sum over the others
    summary: TextData


DrillKind = Literal["waits", "discard", "score", "safest"]


class River(TypedDict):
    wind: str
    river: Sequence[str]
    riichi: int | None  # the index in `river` of the card that lies sideways
    own: bool


class Question(TypedDict):
    """From POST /ui/drills/question, whose body is {kind, id}; without `id`, the question is a new one."""

    kind: DrillKind
    id: int
    prompt: TextData
    facts: list[TextData]  # short lines that bear on the answer: the winds, riichi, how the hand was won
    hand: Sequence[str]  # ten cards, sorted
    extra: str | None  # the card drawn or, for "score", won on
    indicator: str | None
    dora: str | None
    rivers: list[River]  # from East; empty for "waits" and "score"
    choices: Sequence[str]  # cards, or for "score" points such as "8000"
    multiple: bool  # choose all that apply ("waits"), not just one


class Note(TypedDict):
    card: str
    text: TextData
    right: bool


class Grade(TypedDict):
    """From POST /ui/drills/answer, whose body is {kind, id, answer: [choices]}."""

    correct: bool
    right: Sequence[str]  # all of them are needed if `multiple`, and otherwise any one
    explanation: TextData
    notes: list[Note]  # a line for each wait, or each possible discard, best first
    score: Json | None  # for "score": an ItemisedScore
