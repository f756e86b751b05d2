"""The coach and the review. This module is a `core.game.Advisor`; it imports Numba when it first advises."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, cast

from usoneko.core.advice import paragraph
from usoneko.core.game import Hint
from usoneko.core.options import check_seat
from usoneko.core.text import Json, Text
from usoneko.games.mahjong import game
from usoneko.games.mahjong.bots.levels import obvious
from usoneko.games.mahjong.coach.coach_format import REVIEW_VERSION, Decision, DiscardRow, HintDetails, Review
from usoneko.games.mahjong.coach.reasons import EQUAL, points, reason
from usoneko.games.mahjong.rules.actions import DISCARDS, RIICHIS, RON, TSUMO, Action, read_action
from usoneko.games.mahjong.rules.cards import NAMES, name_of, names
from usoneko.games.mahjong.rules.referee import State
from usoneko.games.mahjong.rules.view import View

if TYPE_CHECKING:
    from usoneko.games.mahjong.engine.analysis import Candidate

_MISTAKE = 600  # points
_JUDGED = 500  # decisions; a whole match of five players has about 150
_LINES = 10  # decisions listed in the terminal


class Advice(NamedTuple):
    action: Action
    reason: Text
    ranked: Sequence["Candidate"] = ()
    cost: int = 0  # of the action that was played instead

    @property
    def rows(self) -> list[DiscardRow]:
        return [each.to_data(self.ranked[0]) for each in self.ranked]


def _action(choice: "Candidate") -> Action:
    return (RIICHIS if choice.riichi else DISCARDS)[choice.card]


def _natural_rival(ranked: Sequence["Candidate"]) -> "Candidate":
    """What a player would wonder about: the fastest discard, or else the next best."""
    best, *others = ranked
    fastest = min(ranked, key=lambda each: (each.shanten, -each.unseen))
    if fastest is not best:
        return fastest
    return best if best.declared is not None and others[0].shanten > 0 else others[0]


def _take_win(view: View, win: Action) -> Advice:
    worth = view.snapshot().worth
    assert worth is not None
    numbers = {"han": worth.han, "points": points(worth.points)}
    if win is TSUMO:
        text = Text("Say tsumo: your hand is complete, for {han} han and {points} points.", **numbers)
    else:
        text = Text("Say ron: this card completes your hand, for {han} han and {points} points.", **numbers)
    return Advice(win, text, cost=worth.points)


def advise(view: View, played: Action | None = None) -> Advice:
    """The coach's action. Its reason and cost are set against `played`, if that is given and differs."""
    if action := obvious(view):
        if action.card is None:
            return _take_win(view, action)
        text = Text("Discard {card}: in riichi, the card you draw must go.", card=NAMES[action.card])
        return Advice(action, text)
    from usoneko.games.mahjong.engine.analysis import candidates

    ranked = candidates(view)
    best, other, cost = ranked[0], _natural_rival(ranked), 0.0
    if played is not None and played != _action(best):
        other = next(each for each in ranked if each.card == played.card)
        declared = other.declared if played.kind == "riichi" else None
        cost = best.worth - (other.quiet if declared is None else declared)
    for_rank = view.table.last_deal and _rank_decides(best, candidates(view, for_rank=False))
    return Advice(_action(best), reason(view, best, other, for_rank=for_rank), ranked, round(cost))


def _rank_decides(best: "Candidate", by_points: Sequence["Candidate"]) -> bool:
    same = next(each for each in by_points if each.card == best.card)
    worth = same.declared if best.riichi and same.declared is not None else same.quiet
    return by_points[0].worth - worth >= EQUAL


def hint(view: View) -> Hint:
    advice = advise(view)
    details: HintDetails = {"discards": advice.rows}
    return Hint(str(advice.action), advice.reason, cast(Json, details))


def _verdict(agrees: bool, cost: int) -> Literal["best", "equal", "inaccuracy", "mistake"]:
    if agrees:
        return "best"
    return "equal" if cost < EQUAL else "inaccuracy" if cost < _MISTAKE else "mistake"


def _judge(view: View, step: int, played: Action) -> Decision:
    assert view.seat is not None and view.player is not None
    table, advice = view.table, advise(view, played)
    return {
        "step": step,
        "number": table.number,
        "round": NAMES[table.round_wind],
        "dealer": table.dealer,
        "repeat": table.repeat,
        "turn": len(table.rivers[view.seat]) + 1,
        "hand": names(view.player.hand),
        "drawn": name_of(view.player.drawn),
        "action": str(played),
        "best": str(advice.action),
        "cost": advice.cost,
        "verdict": _verdict(played == advice.action, advice.cost),
        "reason": advice.reason.to_data(),
        "discards": advice.rows,
    }


def review(state: State, seat: int, progress: Callable[[float], None]) -> Json:
    """Each decision is judged from the view that the player had then."""
    check_seat(seat, state.options.players)
    current, decisions = game.start(state.key, state.recorded_options()), list[Decision]()
    cut_short = False
    for index, step in enumerate(state.steps):
        if cut_short := len(decisions) == _JUDGED:
            break
        played = read_action(step.action)
        if step.seat == seat and played not in (TSUMO, RON) and len(current.legal(seat)) > 1:
            decisions.append(_judge(current.view(seat), index, played))
            progress(index / len(state.steps))
        current = current.apply(step.seat, played)
    progress(1.0)
    decisions.sort(key=lambda each: (-each["cost"], each["step"]))
    slips = [each for each in decisions if each["verdict"] not in ("best", "equal")]
    agreed = len(decisions) - len(slips)
    summary = Text(
        "Decisions as good as the coach's, or about as good: {agreed} of {count}.",
        agreed=agreed,
        count=len(decisions),
    )
    if cut_short:
        summary = paragraph([summary, Text("The rest of this long match is not judged.")])
    result: Review = {
        "version": REVIEW_VERSION,
        "game": "mahjong",
        "seat": seat,
        "decisions": decisions,
        "agreed": agreed,
        "cost": sum(each["cost"] for each in slips),
        "summary": (summary if decisions else Text("There are no decisions to judge yet.")).to_data(),
    }
    return cast(Json, result)


def review_lines(review: Json) -> Sequence[Text]:
    lines = [Text.from_data(review["summary"])]
    for each in review["decisions"][: min(_LINES, len(review["decisions"]) - review["agreed"])]:
        held = " ".join([*each["hand"], *([each["drawn"]] if each["drawn"] else [])])
        lines += [
            Text(
                "Hand {number}, turn {turn}, holding {cards}: “{action}” cost about {points} points.",
                number=each["number"],
                turn=each["turn"],
                cards=held,
                action=each["action"],
                points=points(each["cost"]),
            ),
            Text("  Coach: {reason}", reason=each["reason"]),
        ]
    return lines
