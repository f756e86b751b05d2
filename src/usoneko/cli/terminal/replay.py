"""Prints a record, step by step."""

from itertools import pairwise

from usoneko.core.game import State
from usoneko.core.record import Record
from usoneko.core.terminal import Screen, seat_names
from usoneko.core.text import Json, Text
from usoneko.core.views import to_data
from usoneko.games import library, registry


def show_replay(record: Record, seat: int | None) -> None:
    """As one seat saw it or, with no seat, with everything face up."""
    screen, game, names = Screen(), registry.part(record.state.game, "terminal"), seat_names(record.names)
    for name, text in record.headers:
        print(f"{name}: {text}")
    states = [*library.replay(record.state)]

    def tell(event: Json, before: State, after: State) -> None:
        screen.tell(game, event, _snapshot(before, seat), names)
        if game.opens(event):
            screen.show(game, _snapshot(after, seat), names)

    for event in _new_events(None, states[0], seat):
        tell(event, states[0], states[0])
    for (before, after), step in zip(pairwise(states), record.state.steps, strict=True):
        for index, event in enumerate(_new_events(before, after, seat)):
            tell(event, before, after)
            knows = index == 0 and seat in (None, step.seat)
            if knows and (remark := game.remark(_snapshot(before, step.seat), step.action)):
                screen.say(remark, "yellow")
    if outcome := record.state.outcome:
        screen.say(Text("The match goes to {name}.", name=names[outcome.winner]), "bold")
    else:
        screen.show(game, _snapshot(record.state, seat), names)
        screen.say(Text("The match is unfinished."), "bold")


def _snapshot(state: State, seat: int | None) -> Json:
    snapshot: Json = to_data(state.revealed() if seat is None else state.view(seat).snapshot())
    return snapshot


def _new_events(before: State | None, after: State, seat: int | None) -> list[Json]:
    """The events of one step. With no seat, each is taken from the seat it happened to."""
    events = to_data(after.view(seat).events[len(before.view(seat).events) if before else 0 :])
    if seat is not None:
        return [*events]
    return [_own_version(before, after, event) if "seat" in event else event for event in events]


def _own_version(before: State | None, after: State, event: Json) -> Json:
    own = _new_events(before, after, event["seat"])
    return next(each for each in own if (each["type"], each.get("seat")) == (event["type"], event["seat"]))
