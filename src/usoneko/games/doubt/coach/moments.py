"""Picks a review's key moments: mistakes first, then good finds and what turned the game."""

from collections.abc import Iterator, Sequence

from usoneko.core.text import Text
from usoneko.core.views import Event
from usoneko.games.doubt.coach.advice import DOUBT, Advice
from usoneko.games.doubt.coach.facts.outcomes import Happened
from usoneko.games.doubt.coach.reasons import explain, percent, reason
from usoneko.games.doubt.coach.review_format import Decision, Explanation, Moment, MomentKind, Question
from usoneko.games.doubt.rules.board import square_named
from usoneko.games.doubt.rules.events import Doubted, Moved, Removed
from usoneko.games.doubt.rules.options import KING
from usoneko.games.doubt.rules.view import View

_MOMENTS = 3
_GOOD_FIND = 0.08  # the least by which the one good choice beats the next
_SWING = 0.15


def choose(moments: Sequence[Moment]) -> list[Moment]:
    """A player learns most from mistakes, and little from a second turn of fortune."""
    chosen: list[Moment] = []
    for moment in sorted(moments, key=lambda each: (each["kind"] != "mistake", -each["weight"])):
        same_step = any(each["step"] == moment["step"] for each in chosen)
        repeats = moment["kind"] == "swing" and any(each["kind"] == "swing" for each in chosen)
        if moment["kind"] == "mistake" or not (same_step or repeats):
            chosen.append(moment)
    return chosen[:_MOMENTS]


def of_decision(decision: Decision, advice: Advice) -> Iterator[Moment]:
    for part in decision["parts"]:
        if part["cost"]:
            yield _moment(decision, "mistake", part["about"], part["cost"], part)
    played, others = decision["played"], advice.choices[1:]
    if decision["equals"] == [played["action"]] and others and not advice.win:
        lead = round(played["chance"] - others[0]["chance"], 2)
        part = decision["parts"][0]
        verdict = Text(
            "The one good choice: a {high}% chance of winning, against {low}% for the next best.",
            high=percent(played["chance"]),
            low=percent(others[0]["chance"]),
        )
        told = Explanation(
            paragraphs=[*part["paragraphs"], verdict.to_data()], facts=part["facts"], marks=part["marks"]
        )
        if lead >= _GOOD_FIND:
            yield _moment(decision, "good", part["about"], lead, told)


def swing(decision: Decision, view: View, events: Sequence[Event], after: float) -> Iterator[Moment]:
    """`events` run from the decision, made in `view`, to the seat's next one or the end of the game."""
    assert view.seat is not None
    before = decision["played"]["chance"]
    causes = [each for each in _happenings(decision, view, events) if each.welcome == (after > before)]
    if causes and abs(after - before) >= _SWING:
        change = Text(
            "That took the chance of winning from {before}% to {after}%.",
            before=percent(before),
            after=percent(after),
        )
        about: Question = "doubt" if decision["played"]["action"] == DOUBT else "move"
        weight = round(abs(after - before), 2)
        yield _moment(decision, "swing", about, weight, explain(view.seat, [*causes, change]))


def _happenings(decision: Decision, view: View, events: Sequence[Event]) -> Iterator[Happened]:
    seat = view.seat
    assert seat is not None
    for previous, event in zip((None, *events), events, strict=False):
        match event:
            case Doubted() if event.seat == seat:
                yield Happened("right" if event.lied else "wrong", event.square, event.face)
            case Doubted():
                yield Happened("caught" if event.lied else "misdoubted", event.square, event.face)
            case Removed():
                yield Happened("took" if event.seat == seat else "lost", event.square, event.face)
            case Moved() if event.captured:
                yield Happened("took" if event.seat == seat else "lost", event.target, event.captured.face)
            case Moved() if event.seat != seat and event.face == KING:
                yield Happened("goal", event.target, KING)
            case Moved() if event.seat != seat and isinstance(previous, Moved) and decision["played"]["lie"]:
                yield Happened(
                    "believed", previous.target, view.board[square_named(previous.origin)].face or KING
                )


def _moment(
    decision: Decision, kind: MomentKind, about: Question, weight: float, told: Explanation
) -> Moment:
    return Moment(
        step=decision["step"],
        game=decision["game"],
        kind=kind,
        weight=weight,
        reason=reason(told).to_data(),
        about=about,
        facts=told["facts"],
        marks=told["marks"],
    )
