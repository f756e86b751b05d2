"""Judges one seat's decisions in a match, each from the view that the seat had at the time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from usoneko.core.views import Event
from usoneko.games.doubt.coach import moments, reasons
from usoneko.games.doubt.coach.advice import DOUBT, WORLDS, Advice
from usoneko.games.doubt.coach.review_format import (
    VERSION,
    Decision,
    DoubtChance,
    Habits,
    Moment,
    Point,
    Review,
)
from usoneko.games.doubt.rules.actions import Call, Move, parse
from usoneko.games.doubt.rules.events import Doubted, Ended
from usoneko.games.doubt.rules.match import Match
from usoneko.games.doubt.rules.position import Phase
from usoneko.games.doubt.rules.view import View

_FULL_EFFORT_UP_TO, _FEWEST_WORLDS = 100, 12  # decisions; a longer match shares out the same search


def review(match: Match, seat: int, progress: Callable[[float], None]) -> Review:
    decisions = sum(step.seat == seat for step in match.steps)
    worlds = max(_FEWEST_WORLDS, WORLDS * _FULL_EFFORT_UP_TO // max(decisions, _FULL_EFFORT_UP_TO))
    notes = _Notes(seat, match.view(seat).events, worlds)
    state = Match.begin(match.position.options)
    for step, (actor, action) in enumerate(match.steps):
        playing = state.position.phase is not Phase.SETUP and parse(action) not in (Call.RESIGN, Call.TIMEOUT)
        if actor == seat and playing:
            notes.judge(step, state.view(seat), action)
        before, state = state, state.apply(actor, action)
        if state.scores != before.scores:
            won = float(state.scores[seat] > before.scores[seat])
            end = Point(step=step + 1, game=before.number, chance=won, suspicion=None, even_share=None)
            notes.plot(end, state.view(seat) if playing else None)
        progress((step + 1) / len(match.steps))
    if not match.steps:
        progress(1.0)
    return notes.finish()


@dataclass
class _Notes:
    seat: int
    events: Sequence[Event]  # of the whole match, for hindsight
    worlds: int
    graph: list[Point] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    doubts: list[DoubtChance] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)
    judged: View | None = None  # the view of the latest decision

    def judge(self, step: int, view: View, action: str) -> None:
        advice = Advice(view, action, self.worlds)
        decision, (suspicion, even) = _decision(step, advice, action), advice.exposure()
        chance = decision["best"]["chance"]
        self.plot(
            Point(step=step, game=view.number, chance=chance, suspicion=suspicion, even_share=even), view
        )
        self.decisions.append(decision)
        self.moments += moments.of_decision(decision, advice)
        self.judged = view
        if advice.doubting:
            self.doubts.append(_doubt_chance(step, advice, action, self._was_lie(len(view.events) - 1)))

    def plot(self, point: Point, view: View | None) -> None:
        """`view` is None where the game was given up, which no decision explains."""
        self.graph.append(point)
        if view and self.judged and self.judged.number == point["game"]:
            since = view.events.since(len(self.judged.events))
            self.moments += moments.swing(self.decisions[-1], self.judged, since, point["chance"])

    def finish(self) -> Review:
        return Review(
            version=VERSION,
            game="doubt",
            seat=self.seat,
            graph=self.graph,
            decisions=self.decisions,
            moments=moments.choose(self.moments),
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
    parts = reasons.parts(advice, action)
    return Decision(
        step=step,
        game=advice.view.number,
        played=advice.choice(action),
        best=advice.choice(advice.best),
        equals=advice.equals,
        cost=advice.cost(action),
        verdict=parts[0]["verdict"],
        reason=reasons.reason(*([part for part in parts if part["cost"]] or parts[:1])).to_data(),
        parts=parts,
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
        doubted=action == DOUBT,
        was_lie=was_lie,
    )
