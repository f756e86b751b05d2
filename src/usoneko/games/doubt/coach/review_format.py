"""The JSON of a Doubt Chess review and of a hint's details.

Chances run from 0 to 1, and only a certainty is 0 or 1.
A `step` is an index into the match's steps, and `game` counts from 1.
Everything is worked out from what the reviewed seat could know at the time, except the fields
marked as hindsight. A `reason` is `Text.to_data()`, and says "your" as `core.advice.your` does.
"""

from typing import Literal, TypedDict

from usoneko.core.text import Json

VERSION = 1

Verdict = Literal["only", "best", "equal", "inaccuracy", "mistake", "blunder"]
""""only": there was no choice. "equal": about as good as the best, so no mistake."""

Question = Literal["doubt", "move"]
"""Whether to doubt, and what to move, drop or remove."""

MomentKind = Literal["mistake", "good", "swing"]
""""swing": the chances moved, through no fault of the player."""


class Choice(TypedDict):
    action: str
    chance: float  # of winning after it
    lie: bool


class Explanation(TypedDict):
    paragraphs: list[Json]  # texts; of a mistake, what went wrong and then what was better
    facts: list[Json]  # what the sentences say, as the structures of `coach.facts`
    marks: list[Json]  # the squares that they speak of, as `facts.base.Mark`


class Part(Explanation):
    """One question that a decision answered. A move that lets a lie stand answers two."""

    about: Question
    best: str  # the action to point at
    cost: float
    verdict: Verdict


class Point(TypedDict):
    """A point of both graphs: one for each of the seat's decisions, and one for each game's end."""

    step: int  # the position before this step; for an end, the one after the game's last step
    game: int
    chance: float  # of winning this game, with the best action; 0 or 1 at its end
    suspicion: float | None  # the chance that an onlooker would give the real king; None at an end
    even_share: float | None  # what the suspicion would be if all hidden pieces looked alike


class Decision(TypedDict):
    step: int
    game: int
    played: Choice
    best: Choice
    equals: list[str]  # the actions, of those tried, that are about as good as the best, itself included
    cost: float  # the winning chance given up; 0 unless the verdict is inaccuracy, mistake or blunder
    verdict: Verdict  # of the worse part
    reason: Json
    parts: list[Part]  # the worse first


class Moment(TypedDict):
    step: int  # of a decision
    game: int
    kind: MomentKind
    weight: float  # the winning chance that was at stake
    reason: Json
    about: Question  # which part of the decision
    facts: list[Json]
    marks: list[Json]


class DoubtChance(TypedDict):
    step: int  # of the decision to doubt or not
    game: int
    move: str  # the opponent's move in question
    lie_chance: float
    if_doubted: float  # the chance of winning
    if_trusted: float | None  # the same with the best move instead; None if only a doubt was legal
    worth: float  # the difference, so above 0 favours the doubt
    advice: Literal["doubt", "trust", "either"]
    doubted: bool
    was_lie: bool | None  # hindsight; None while an unfinished game keeps it secret


class Habits(TypedDict):
    moves: int
    lies: int
    caught: int  # lies that were doubted
    chances_to_doubt: int
    doubts: int
    right_doubts: int
    lies_missed: int  # hindsight: the opponent's lies that were let through


class Review(TypedDict):
    version: int
    game: Literal["doubt"]
    seat: int
    graph: list[Point]
    decisions: list[Decision]  # set-ups and resignations are not judged
    moments: list[Moment]  # at most three: mistakes, the worst first, and then the others
    doubts: list[DoubtChance]
    habits: Habits


class HintDetails(TypedDict, total=False):
    """Empty for a set-up."""

    facts: list[Json]  # these two as in `Explanation`
    marks: list[Json]
    chance: float  # of winning, with the hinted action
    choices: list[Choice]  # the actions tried, best first
    equals: list[str]
    lie_chance: float  # these two only when a doubt is possible
    doubt_worth: float
    kings: dict[str, float]  # by square, each enemy piece's chance of being the king
