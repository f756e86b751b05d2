"""Judges one seat's decisions in a match, each from the view that the seat had at the time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from usoneko.core.text import Text
from usoneko.core.views import Event
from usoneko.games.doubt.coach.advice import Advice
from usoneko.games.doubt.coach.reasons import named, percent, why_best
from usoneko.games.doubt.coach.review_format import (
    VERSION,
    Decision,
    DoubtChance,
    Habits,
    Moment,
    Point,
    Review,
    Verdict,
)
from usoneko.games.doubt.rules.actions import Call, Move, parse
from usoneko.games.doubt.rules.events import Doubted, Ended
from usoneko.games.doubt.rules.match import Match
from usoneko.games.doubt.rules.position import Phase
from usoneko.games.doubt.rules.view import View

_MISTAKE, _BLUNDER = 0.1, 0.22
_MOMENTS = 3
# A player learns most from their own mistakes, so those rank above luck of the same size.
_INTEREST = {"mistake": 1.5, "good": 0.8, "swing": 0.6}


def review(match: Match, seat: int, progress: Callable[[float], None]) -> Review:
    notes = _Notes(seat, match.view(seat).events)
    state = Match.begin(match.position.options)
    for step, (actor, action) in enumerate(match.steps):
        playing = state.position.phase is not Phase.SETUP and parse(action) not in (Call.RESIGN, Call.TIMEOUT)
        if actor == seat and playing:
            notes.judge(step, state.view(seat), action)
        before, state = state, state.apply(actor, action)
        if state.scores != before.scores:
            won = float(state.scores[seat] > before.scores[seat])
            end = Point(step=step + 1, game=before.number, chance=won, suspicion=None, even_share=None)
            notes.plot(end, played_out=playing)
        progress((step + 1) / len(match.steps))
    if not match.steps:
        progress(1.0)
    return notes.finish()


@dataclass
class _Notes:
    seat: int
    events: Sequence[Event]  # of the whole match, for hindsight
    graph: list[Point] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    doubts: list[DoubtChance] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)

    def judge(self, step: int, view: View, action: str) -> None:
        advice = Advice(view, action)
        suspicion, even = advice.exposure()
        self.plot(
            Point(step=step, game=view.number, chance=advice.chance, suspicion=suspicion, even_share=even)
        )
        decision = _decision(step, advice, action)
        self.decisions.append(decision)
        if moment := _own_moment(decision, advice):
            self.moments.append(moment)
        if advice.doubting:
            self.doubts.append(_doubt_chance(step, advice, action, self._was_lie(len(view.events) - 1)))

    def plot(self, point: Point, played_out: bool = True) -> None:
        self.graph.append(point)
        if played_out and self.decisions and self.decisions[-1]["game"] == point["game"]:
            self.moments.append(_swing(self.decisions[-1], point["chance"]))

    def finish(self) -> Review:
        by_step: dict[int, Moment] = {}
        for moment in sorted(self.moments, key=lambda moment: -moment["weight"] * _INTEREST[moment["kind"]]):
            by_step.setdefault(moment["step"], moment)
        chosen = [moment for moment in by_step.values() if moment["weight"] > 0][:_MOMENTS]
        return Review(
            version=VERSION,
            game="doubt",
            seat=self.seat,
            graph=self.graph,
            decisions=self.decisions,
            moments=sorted(chosen, key=lambda moment: moment["step"]),
            doubts=self.doubts,
            habits=self._habits(),
        )

    def _was_lie(self, index: int) -> bool | None:
        later = self.events[index + 1 :]
        if isinstance(later[0], Doubted):
            return later[0].lied
        return next((index in event.lies for event in later if isinstance(event, Ended)), None)

    def _habits(self) -> Habits:
        played = [decision["played"] for decision in self.decisions]
        calls = [event for event in self.events if isinstance(event, Doubted)]
        return Habits(
            moves=sum(isinstance(parse(choice["action"]), Move) for choice in played),
            lies=sum(choice["lie"] for choice in played),
            caught=sum(call.lied for call in calls if call.seat != self.seat),
            chances_to_doubt=len(self.doubts),
            doubts=sum(chance["doubted"] for chance in self.doubts),
            right_doubts=sum(call.lied for call in calls if call.seat == self.seat),
            lies_missed=sum(bool(chance["was_lie"]) and not chance["doubted"] for chance in self.doubts),
        )


def _decision(step: int, advice: Advice, action: str) -> Decision:
    played, best, equals = advice.choice(action), advice.choice(advice.best), advice.equals
    cost = 0.0 if action in equals else round(best["chance"] - played["chance"], 3)
    verdict: Verdict
    if len(advice.view.legal) == 1:
        verdict, reason = "only", Text("There was no other choice.")
    elif action == advice.best:
        verdict, reason = "best", why_best(advice)
    elif action in equals:
        verdict = "equal"
        reason = Text("This and {other} were about equally good.", other=named(advice.best))
    else:
        verdict = "blunder" if cost >= _BLUNDER else "mistake" if cost >= _MISTAKE else "inaccuracy"
        reason = Text(
            "Better was {best}, with a {high}% chance of winning instead of {low}%. {why}",
            best=named(advice.best),
            high=percent(best["chance"]),
            low=percent(played["chance"]),
            why=why_best(advice),
        )
    return Decision(
        step=step,
        game=advice.view.number,
        played=played,
        best=best,
        equals=equals,
        cost=cost,
        verdict=verdict,
        reason=reason.to_data(),
    )


def _own_moment(decision: Decision, advice: Advice) -> Moment | None:
    step, game, played = decision["step"], decision["game"], decision["played"]
    if decision["cost"]:
        return Moment(
            step=step, game=game, kind="mistake", weight=decision["cost"], reason=decision["reason"]
        )
    if decision["equals"] != [played["action"]] or len(advice.choices) < 2 or advice.win:
        return None
    runner_up = advice.choices[1]["chance"]
    reason = Text(
        "You found the one good choice: a {high}% chance of winning, against {low}% for the next best. {why}",
        high=percent(played["chance"]),
        low=percent(runner_up),
        why=why_best(advice),
    )
    weight = round(played["chance"] - runner_up, 3)
    return Moment(step=step, game=game, kind="good", weight=weight, reason=reason.to_data())


def _swing(decision: Decision, after: float) -> Moment:
    before = decision["played"]["chance"]
    chances = {"before": percent(before), "after": percent(after)}
    if after >= before:
        reason = Text("What came next raised your chance of winning from {before}% to {after}%.", **chances)
    elif decision["cost"]:
        reason = Text("What came next cut your chance of winning from {before}% to {after}%.", **chances)
    else:
        reason = Text(
            "You chose well, but what came next cut your chance of winning from {before}% to {after}%.",
            **chances,
        )
    weight = round(abs(after - before), 3)
    return Moment(
        step=decision["step"], game=decision["game"], kind="swing", weight=weight, reason=reason.to_data()
    )


def _doubt_chance(step: int, advice: Advice, action: str, was_lie: bool | None) -> DoubtChance:
    doubting, last = advice.doubting, advice.view.last
    assert doubting is not None
    assert last is not None
    return DoubtChance(
        step=step,
        game=advice.view.number,
        move=f"{last.origin}-{last.target}",
        lie_chance=doubting.lie_chance,
        if_doubted=doubting.if_doubted,
        if_trusted=doubting.if_trusted,
        worth=doubting.worth,
        advice="either" if not doubting.clear else "doubt" if doubting.worth >= 0 else "trust",
        doubted=action == "doubt",
        was_lie=was_lie,
    )
