"""Puts facts together into a hint's reason, and into the verdicts on a decision."""

from collections.abc import Sequence
from itertools import chain

from usoneko.core.advice import paragraph, your
from usoneko.core.text import Text, text_in
from usoneko.core.views import to_data
from usoneko.games.doubt.coach import evidence
from usoneko.games.doubt.coach.advice import DOUBT, Advice
from usoneko.games.doubt.coach.facts.base import Fact, own
from usoneko.games.doubt.coach.facts.enemies import LieChance, Penalty
from usoneko.games.doubt.coach.merits import certain_win, faults, merits
from usoneko.games.doubt.coach.review_format import Explanation, Part, Verdict
from usoneko.games.doubt.rules.actions import Drop, Move, Remove, parse
from usoneko.games.doubt.rules.options import KING
from usoneko.games.doubt.rules.view import View

Paragraph = Sequence[Text | Fact]

_MISTAKE, _BLUNDER = 0.1, 0.22
_TEMPTING = 0.5  # a chance of a lie at which a player wonders why not to doubt


def percent(chance: float) -> int:
    return round(100 * chance)


def in_words(view: View, name: str) -> Text:
    """One of the seat's legal actions, as a phrase."""
    assert view.seat is not None
    match action := parse(name):
        case Move(origin, target):
            values = {"piece": own(view.board[origin].face or KING, your(view.seat)), "origin": origin}
            if view.is_lie(action):
                return Text("a lie with {piece}, from {origin} to {target}", target=target, **values)
            return Text("moving {piece} from {origin} to {target}", target=target, **values)
        case Drop(face, target):
            return Text("dropping {piece} on {target}", piece=own(face, your(view.seat)), target=target)
        case Remove(target):
            return Text("removing the piece on {target}", target=target)
    assert view.last is not None
    return Text(
        "doubting the move from {origin} to {target}", origin=view.last.origin, target=view.last.target
    )


def explain(seat: int, *paragraphs: Paragraph) -> Explanation:
    facts = [each for each in chain(*paragraphs) if isinstance(each, Fact)]
    texts = [
        paragraph(each.text(your(seat)) if isinstance(each, Fact) else each for each in sentences)
        for sentences in paragraphs
    ]
    return Explanation(
        paragraphs=[text.to_data() for text in texts],
        facts=to_data(facts),
        marks=to_data([*dict.fromkeys(mark for fact in facts for mark in fact.marks())]),
    )


def reason(*explanations: Explanation) -> Text:
    return paragraph(Text.from_data(text) for each in explanations for text in each["paragraphs"])


def hint(advice: Advice) -> Explanation:
    said: list[Text | Fact] = [
        Text("Try {action}.", action=in_words(advice.view, advice.best)),
        *why(advice, advice.best),
    ]
    tempted = advice.doubting and advice.doubting.lie_chance >= _TEMPTING
    if tempted and advice.best != DOUBT and not advice.win:
        facts = evidence.about_last_move(advice.reading)
        risk = [fact for fact in facts if isinstance(fact, LieChance | Penalty)]
        said += [*risk, Text("Even so, it is better let go.")] if len(risk) == 1 else risk
    return explain(advice.reading.seat, said)


def why(advice: Advice, name: str) -> list[Fact]:
    if name == advice.win:
        return certain_win(advice.reading, parse(name))
    return evidence.about_last_move(advice.reading) if name == DOUBT else merits(advice.reading, parse(name))


def parts(advice: Advice, played: str) -> list[Part]:
    """The verdicts on whether to doubt and on what to move, the worse first."""
    found = [] if played == DOUBT else [_move_part(advice, played)]
    if advice.doubting:
        found.append(_doubt_part(advice, played))
    return sorted(found, key=lambda part: -part["cost"])


def _grade(cost: float) -> Verdict:
    return "blunder" if cost >= _BLUNDER else "mistake" if cost >= _MISTAKE else "inaccuracy"


def _played(action: Text) -> Text:
    return Text("Played: {action}.", action=action)


def _better(advice: Advice, name: str, instead_of: str) -> Text:
    return Text(
        "Better was {action}: a {high}% chance of winning instead of {low}%.",
        action=in_words(advice.view, name),
        high=percent(advice.choice(name)["chance"]),
        low=percent(advice.choice(instead_of)["chance"]),
    )


def _move_part(advice: Advice, played: str) -> Part:
    best, cost, seat = advice.best_move or played, advice.move_cost(played), advice.reading.seat
    opening = _played(in_words(advice.view, played))
    if not cost:
        verdict: Verdict = "only" if len(advice.view.legal) == 1 else "best" if played == best else "equal"
        told = explain(seat, [opening, *why(advice, played)])
        return Part(**told, about="move", best=best, cost=0.0, verdict=verdict)
    wrong: Paragraph = faults(advice.reading, parse(played), parse(best))
    wrong = wrong or [Text("It has no one fault, but another choice does more.")]
    told = explain(seat, [opening, *wrong], [_better(advice, best, played), *why(advice, best)])
    return Part(**told, about="move", best=best, cost=cost, verdict=_grade(cost))


def _doubt_part(advice: Advice, played: str) -> Part:
    assert advice.doubting is not None
    assert advice.view.last is not None
    move, cost, last = advice.best_move, advice.doubt_cost(played), advice.view.last
    facts = why(advice, DOUBT)
    trusting = text_in(
        "advice", "trusting the move from {origin} to {target}", origin=last.origin, target=last.target
    )
    said: list[Paragraph] = [[_played(in_words(advice.view, DOUBT) if played == DOUBT else trusting), *facts]]
    verdict: Verdict = _grade(cost) if cost else "best" if advice.doubting.clear else "equal"
    if move is None:
        verdict, said = "only", [[*said[0], Text("There was no other choice.")]]
    elif cost and played == DOUBT:
        said.append([_better(advice, move, DOUBT), *why(advice, move)])
    elif cost:
        said.append([_better(advice, DOUBT, move)])
    told = explain(advice.reading.seat, *said)
    return Part(**told, about="doubt", best=advice.best, cost=cost, verdict=verdict)
