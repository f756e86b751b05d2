"""Why one discard is better than another, in a sentence. A clause is said only if its numbers bear it out."""

from typing import TYPE_CHECKING

from usoneko.core import advice
from usoneko.core.text import Text, text_in
from usoneko.games.mahjong.rules.cards import COPIES, EAST, HONOURS, NAMES, RANKS, Card, names
from usoneko.games.mahjong.rules.scoreboard import ranking
from usoneko.games.mahjong.rules.view import View

if TYPE_CHECKING:
    from usoneko.games.mahjong.engine.analysis import Candidate

EQUAL = 120  # points: the engine cannot tell choices apart that are closer than this
_RISK_GAP = 0.015
_WINDS = (
    text_in("player", "East"),
    text_in("player", "South"),
    text_in("player", "West"),
    text_in("player", "North"),
)


def percent(chance: float) -> Text | str:
    return Text("under 1%") if 0 < chance < 0.005 else f"{chance:.0%}"


def points(amount: float) -> str:
    return f"{round(amount / 10) * 10:,}"


def player(view: View, seat: int) -> Text:
    wind = view.table.wind(seat)
    return advice.player(seat, Text("the fifth player") if wind is None else _WINDS[wind - EAST])


def threats(view: View) -> list[int]:
    """The opponents in riichi."""
    return [seat for seat, at in enumerate(view.table.riichi) if at is not None and seat != view.seat]


def safety(view: View, choice: "Candidate") -> Text | None:
    """Why furiten makes a card safe against everyone in riichi, if it does."""
    seats = threats(view)
    if not seats or any(choice.risks[seat] for seat in seats):
        return None
    who = [player(view, seat) for seat in seats]
    if len(seats) > 1:
        return Text("furiten makes it safe against everyone in riichi ({who})", who=who)
    if choice.card in view.table.rivers[seats[0]]:
        return Text("it is safe against {who}, who discarded one", who=who)
    return Text("it is safe against {who}, who let one go by after riichi", who=who)


def _live_waits(choice: "Candidate") -> Text:
    return Text("it waits on {waits} ({count} unseen)", waits=names(choice.useful), count=choice.unseen)


def _speed(best: "Candidate", other: "Candidate") -> Text | None:
    rival = NAMES[other.card]
    if best.shanten < other.shanten:
        if best.shanten == 0:
            return _live_waits(best)
        return Text(
            "it keeps the hand {shanten} from ready, while {other} sets it back",
            shanten=best.shanten,
            other=rival,
        )
    if best.shanten == other.shanten and best.unseen > other.unseen:
        numbers = {"count": best.unseen, "fewer": other.unseen, "other": rival}
        if best.shanten == 0:
            return Text("{count} winning cards against {fewer} for {other}", **numbers)
        return Text("{count} useful cards against {fewer} for {other}", **numbers)
    return None


def _prospects(best: "Candidate", other: "Candidate", dora: Card | None, faster: bool) -> Text | None:
    ours, theirs, rival = best.chances, other.chances, NAMES[other.card]
    if other.card == dora and best.shanten <= other.shanten:
        return Text("it keeps the dora, {dora}", dora=rival)
    if faster or not ours or not theirs:
        return None
    if ours.win > theirs.win + 0.01:
        numbers = {"chance": percent(ours.win), "less": percent(theirs.win), "other": rival}
        return Text("the chance of drawing a win is {chance} against {less} for {other}", **numbers)
    if ours.points > 1.03 * theirs.points + 10:
        return Text(
            "it aims at a dearer hand, {points} points expected against {less} for {other}",
            points=points(ours.points),
            less=points(theirs.points),
            other=rival,
        )
    return None


def _safer(view: View, best: "Candidate", other: "Candidate") -> Text | None:
    if safe := safety(view, best):
        return safe
    if other.risk - best.risk >= _RISK_GAP:
        numbers = {"risk": percent(best.risk), "more": percent(other.risk), "other": NAMES[other.card]}
        return Text("the risk of dealing in is {risk} against {more} for {other}", **numbers)
    return None


def _fine_point(best: "Candidate", other: "Candidate") -> Text:
    rival, gap = NAMES[other.card], best.worth - other.worth
    if best.shanten == other.shanten and best.in_wall > 1.05 * other.in_wall:
        return Text(
            "its useful cards are likelier to be still in the wall than those of {other}", other=rival
        )
    if best.later_risk > 1.5 * other.later_risk:
        return Text("{other} will be the safer card to hold if someone attacks", other=rival)
    if gap < EQUAL:
        return Text("it is close, and {other} is about as good", other=rival)
    return Text(
        "counting the turns to come, it is worth about {points} points more than {other}",
        points=points(gap),
        other=rival,
    )


def _riichi_clause(best: "Candidate") -> Text:
    assert best.declared is not None
    gap = abs(best.declared - best.quiet)
    if gap < EQUAL:
        return Text("riichi and staying quiet are about equal")
    if best.riichi:
        return Text("riichi is worth about {points} points more than staying quiet", points=points(gap))
    return Text("staying quiet is worth about {points} points more than riichi", points=points(gap))


def _clauses(view: View, best: "Candidate", other: "Candidate") -> list[Text]:
    if other.card == best.card:
        return [_live_waits(best), _riichi_clause(best)]
    speed, danger = _speed(best, other), _safer(view, best, other)
    if best.folds and threats(view):
        return [
            danger
            or Text("the hand is too slow to fight, and this card's risk is {risk}", risk=percent(best.risk))
        ]
    found = [speed, _prospects(best, other, view.table.dora, speed is not None), danger]
    clauses = [clause for clause in found if clause][:2] or [_fine_point(best, other)]
    if len(clauses) == 1 and best.risk - other.risk >= 2 * _RISK_GAP:
        clauses.append(Text("that is worth the {risk} risk of dealing in", risk=percent(best.risk)))
    elif len(clauses) == 1 and best.declared is not None:
        clauses.append(_riichi_clause(best))
    return clauses


def reason(view: View, best: "Candidate", other: "Candidate", *, for_rank: bool = False) -> Text:
    """For the coach's choice against another; if that is the same card, against the other way of playing it.

    `for_rank` says that points alone would have led to a different choice.
    """
    clauses = _clauses(view, best, other)
    why = (
        clauses[0]
        if len(clauses) == 1
        else Text("{first}, and {second}", first=clauses[0], second=clauses[1])
    )
    card = NAMES[best.card]
    if best.riichi:
        text = Text("Declare riichi with {card}: {why}.", card=card, why=why)
    elif best.folds and threats(view):
        text = Text("Discard {card} and give this hand up: {why}.", card=card, why=why)
    elif best.declared is not None:
        text = Text("Discard {card} without riichi: {why}.", card=card, why=why)
    else:
        text = Text("Discard {card}: {why}.", card=card, why=why)
    if for_rank and view.seat is not None:
        rank = ranking(view.scores).index(view.seat) + 1
        return Text("{advice} This plays for final rank: you are in place {rank}.", advice=text, rank=rank)
    return text


def subtle(best: "Candidate", other: "Candidate") -> bool:
    """Whether neither speed nor value shows why one is better."""
    return not (_speed(best, other) or _prospects(best, other, None, False))


def outlook(choice: "Candidate") -> Text:
    """One discard's own numbers."""
    if choice.shanten == 0:
        shape = _live_waits(choice)
    else:
        shape = Text(
            "{shanten} from ready, useful cards: {count}", shanten=choice.shanten, count=choice.unseen
        )
    if not choice.chances:
        return shape
    win, expected = percent(choice.chances.win), points(choice.chances.points)
    return Text(
        "{shape}; by your own draws, {win} to win and {points} points", shape=shape, win=win, points=expected
    )


def _suji(view: View, seat: int, card: Card) -> list[Card]:
    """The discards that rule out every two-sided wait on a number card, if there are such."""
    ends = [card + step for step in (-3, 3) if 0 <= card % RANKS + step < RANKS]
    return ends if all(end in view.table.rivers[seat] for end in ends) else []


def shelter(view: View, choice: "Candidate") -> Text | None:
    """What a player can see that makes a card safer against those in riichi."""
    if safe := safety(view, choice):
        return safe
    risk, card = percent(choice.risk), choice.card
    if card in HONOURS:
        unseen = COPIES - view.seen()[card]
        return Text(
            "{risk} risk, as an honour makes no run (copies unseen: {count})", risk=risk, count=unseen
        )
    ends = [_suji(view, seat, card) for seat in threats(view) if choice.risks[seat]]
    if ends and all(ends) and view.options.house_rules.furiten:
        cards = names(sorted({end for each in ends for end in each}))
        return Text(
            "{risk} risk, as discarding {cards} rules out a two-sided wait on it (suji)",
            risk=risk,
            cards=cards,
        )
    return None


def danger(view: View, choice: "Candidate") -> Text:
    who = [player(view, seat) for seat in threats(view) if choice.risks[seat]]
    return shelter(view, choice) or Text("{risk} risk against {who}", risk=percent(choice.risk), who=who)
