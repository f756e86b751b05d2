"""A match as a table sees it: the referee's state, with decision numbers and clocks. It does no I/O."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from usoneko.core.errors import UsonekoError
from usoneko.core.game import Game, HiddenChoice, State, View
from usoneko.core.parts import Parts, part, read_parts
from usoneko.core.text import Json, Text
from usoneko.games import registry
from usoneko.tables.clocks import READING, SETTLING_IN, Clocks
from usoneko.tables.config import Header
from usoneko.tables.line import Staged


@dataclass(slots=True)
class Entry:
    """A step as it is stored."""

    seat: int
    action: str
    decision: int | None = None
    said: str | None = None


@dataclass(slots=True)
class Progress:
    """How a match stands, stored beside its steps so that listing tables replays nothing."""

    scores: Sequence[int]
    to_act: Sequence[int]
    outcome: Json | None
    clocks: Clocks | None


class Views(dict[int | None, View]):
    """A state's views by seat, each made once."""

    __slots__ = ("state",)
    state: State

    def __missing__(self, seat: int | None) -> View:
        view = self[seat] = self.state.view(seat)
        return view


@dataclass(slots=True)
class Play:
    game: Game
    state: State
    stage: int
    taken: Sequence[int]  # how many steps each seat has made
    clocks: Clocks | None
    before: "Play | None" = None  # while a seat has a hidden choice: the play before it arose
    to_act: tuple[int, ...] = field(init=False)
    choices: dict[int, HiddenChoice] = field(init=False)  # the hidden ones, by seat
    views: Views = field(init=False)

    def __post_init__(self) -> None:
        self.to_act, self.choices, self.views = self.state.to_act, {}, Views()
        self.views.state = self.state
        for seat in self.to_act:
            if choice := self.game.hidden_choice(self.views[seat]):
                self.choices[seat] = choice

    @classmethod
    def of(cls, state: State, clocks: Clocks | None = None) -> "Play":
        game = registry.game(state.game)
        seats = [step.seat for step in state.steps]
        taken = tuple(seats.count(seat) for seat in range(len(state.scores)))
        return cls(game, state, game.stage(state.view(None)), taken, clocks)

    @classmethod
    def resumed(cls, header: Header, state: State, clocks: Clocks | None = None) -> "Play":
        """Like `of`, and ready to be watched: a hidden choice may be waiting for its answer."""
        play = cls.of(state, clocks)
        if play.choices:
            states = [header.start()]
            for seat, action in state.steps:
                states.append(states[-1].apply(seat, action))
            earlier = (cls.of(each, clocks and clocks.refunded(play.choices)) for each in reversed(states))
            play.before = next(each for each in earlier if not each.choices)
        return play

    @property
    def progress(self) -> Progress:
        state, outcome = self.state, self.state.outcome
        return Progress(state.scores, self.to_act, outcome.to_data() if outcome else None, self.clocks)

    def decision(self, seat: int) -> int:
        """Counts nothing that other seats did, except end a game: a late `resign` must not cost the next."""
        return self.taken[seat] + self.stage

    def forced_choice(self, header: Header, seat: int) -> HiddenChoice | None:
        """A hidden choice that must be taken, because other people can see the pause."""
        return self.choices[seat] if seat in self.choices and header.shared else None

    def shown_to(self, header: Header, seat: int | None) -> "Play":
        """Spectators are held back while a hidden choice may yet be declined, or they would know of it."""
        return self.before if self.before and seat is None and not header.shared else self

    def parts(self, header: Header, seat: int | None) -> Parts:
        parts = self.views[seat].parts()
        if seat in self.choices and (choice := self.forced_choice(header, seat)):
            return tuple(_without(choice.decline, each) for each in parts)
        return parts

    def whole_view(self, header: Header, seat: int | None) -> Json:
        view = self.views[seat]
        return {**view.snapshot(), **read_parts(self.parts(header, seat)), "events": [*view.events]}

    def begun(self, header: Header, now: int) -> "Play":
        play = replace(self, clocks=_fresh_clocks(header, now + SETTLING_IN))
        if self.before:
            play.before = replace(self.before, clocks=play.clocks)
        play._run_clocks(header, now)
        return play

    def after(self, header: Header, seat: int, said: str, now: int) -> Staged[tuple["Play", list[Entry]]]:
        """The action, and with it every hidden choice whose answer is known, as one indivisible change."""
        choice = self.forced_choice(header, seat)
        play, entry = yield from self._step(header, seat, said, now)
        if choice and entry.action == choice.decline:
            text = Text("with other people at the table, you choose beforehand whether to let wins go by")
            raise UsonekoError("must_take", text)
        entries, taken = [entry], choice is not None
        while play.choices and (answer := play._known_answer(header, taken)):
            seat, action, taken = answer
            play, entry = yield from play._step(header, seat, action, now)
            entries.append(entry)
        if play.choices:
            play.before = self.before or self
        play._run_clocks(header, now)
        return play, entries

    def _known_answer(self, header: Header, taken: bool) -> tuple[int, str, bool] | None:
        """Once one seat has taken its choice, waiting for another would show that it had one too."""
        for seat, choice in self.choices.items():
            sitter = header.seats[seat]
            if sitter.automated:
                return seat, choice.take, True
            if header.shared and sitter.let_go:
                return seat, choice.decline, taken
            if header.shared and taken:
                return seat, choice.take, True
        return None

    def _step(self, header: Header, seat: int, said: str, now: int) -> Staged[tuple["Play", Entry]]:
        state = self.state.apply(seat, said)
        yield
        action = state.steps.last.action
        taken = [*self.taken]
        taken[seat] += 1
        play = Play(self.game, state, self.stage, taken, self.clocks)
        play.stage = self.game.stage(play.views[seat])
        yield
        if header.clock and self.clocks:
            if play.stage != self.stage and play.to_act:
                play.clocks = _fresh_clocks(header, now + READING)
            elif seat in self.choices:  # time spent or gained on it would give it away
                play.clocks = self.clocks.refunded([seat])
            else:
                play.clocks = self.clocks.pressed(seat, header.clock, now)
        return play, Entry(seat, action, self.decision(seat), None if said == action else said)

    def _run_clocks(self, header: Header, now: int) -> None:
        if self.clocks:
            seats: Sequence[int] = self.to_act
            if self.choices:
                seats = [seat for seat in seats if not self.forced_choice(header, seat)]
            self.clocks = self.clocks.running(seats, now)


def _without(action: str, text: str) -> str:
    """A part of a view, with this action struck from the legal ones."""
    fields = read_parts([text])
    if "legal" not in fields:
        return text
    return part(fields | {"legal": [each for each in fields["legal"] if each != action]})


def _fresh_clocks(header: Header, not_before: int) -> Clocks | None:
    people = [seat.level is None for seat in header.seats]
    return Clocks.fresh(header.clock, people, not_before) if header.clock else None
