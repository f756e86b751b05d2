"""Records: a match as readable text. docs/records.md describes the format."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from usoneko.core.errors import IllegalAction, NotationError, RecordError, UsonekoError
from usoneko.core.files import check_size, decode
from usoneko.core.game import Game, State
from usoneko.core.keys import new_key
from usoneko.core.options import check_seat
from usoneko.core.record_lines import Entry, Field, Heading, quote, read_line, write_value
from usoneko.core.text import Json, Text, excerpt, printable

VERSION = 1
MAX_RECORD_BYTES = 1024 * 1024  # the longest match that the rules allow takes about 150 KB
MAX_LINE = 2000
MAX_FIELDS = 300
MAX_NAME = 100
_MAX_DEPTH = 4
_PLAYER = re.compile(r"player_?([0-9]{1,2})")
_COMPUTER = re.compile(r"computer(?:, level ([1-5])| \(level ([1-5])\))", re.IGNORECASE)
_FEW_ACTIONS = 3  # as many as a message lists


class Record(NamedTuple):
    state: State
    names: tuple[str | None, ...]  # by seat


class Dialect(NamedTuple):
    """What one game's records have that not all do. A game gives it as `DIALECT` in its `records` part."""

    listed: tuple[str, ...] = ()  # names that may head many lines, which make up the option in the plural
    check_step: Callable[[Any, Json], None] = lambda state, options: None  # raises if the record lacks a part


def computer_name(level: int) -> str:
    """How a record says that a seat is the computer's."""
    return f"Computer (level {level})"


def computer_level(name: str | None) -> int | None:
    found = _COMPUTER.fullmatch(name or "")
    return int(found[1] or found[2]) if found else None


def write_record(state: State, names: Sequence[str | None] = ()) -> str:
    lines = [f"usoneko record {VERSION}", f"game: {state.game}"]
    lines += [f"player {seat}: {quote(name)}" for seat, name in enumerate(names) if name]
    lines += _option_lines(state.recorded_options())
    lines += ["", *(f"{seat}: {action}" for seat, action in state.steps)]
    outcome = state.outcome
    lines.append(f"# seat {outcome.winner} won: {outcome.reason}" if outcome else "# unfinished")
    return "\n".join(lines) + "\n"


def _option_lines(options: Mapping[str, object], prefix: str = "") -> Iterator[str]:
    for name, value in options.items():
        if isinstance(value, Mapping):
            yield from _option_lines(value, f"{prefix}{name}.")
        elif isinstance(value, list) and all(isinstance(item, str) for item in value):
            yield from (f"{prefix}{name.removesuffix('s')}: {write_value(item)}" for item in value)
        elif value is not None:
            yield f"{prefix}{name}: {write_value(value)}"


def read(source: str | bytes, find_game: Callable[[str], tuple[Game, Dialect]]) -> Record:
    """Raises RecordError, which names the line and the cause."""
    fields, entries = _sorted_lines(source)
    games = [(number, field) for number, field in fields if field.name == "game"]
    if not games:
        raise RecordError("no_game", Text("the record does not say its game: add a line like “game: doubt”"))
    with _at(games[0][0]):
        game, dialect = find_game(str(games[0][1].value))
    for place, (number, field) in enumerate(fields):
        with _at(number):
            _check_field(field, fields[:place], dialect)
    players = [(number, field) for number, field in fields if _PLAYER.fullmatch(field.name)]
    settings = [line for line in fields if line not in games and line not in players]
    state = _started(game, settings, dialect)

    names: list[str | None] = [None] * len(state.scores)
    for number, field in players:
        with _at(number):
            seat = int(field.name.removeprefix("player").lstrip("_"))
            check_seat(seat, len(names))
            if len(field.text) > MAX_NAME:
                raise NotationError(
                    "long_name", Text("a name has at most {limit} characters", limit=MAX_NAME)
                )
            names[seat] = printable(field.text) or None

    options = _options(settings, dialect)
    for number, entry in entries:
        with _at(number):
            if not state.outcome:
                dialect.check_step(state, options)
            state = _played(game, state, entry)
    return Record(state, tuple(names))


@contextmanager
def _at(number: int) -> Iterator[None]:
    try:
        yield
    except UsonekoError as error:
        raise RecordError(error.code, Text("line {line}: {cause}", line=number, cause=error.text)) from error


def _sorted_lines(source: str | bytes) -> tuple[list[tuple[int, Field]], list[tuple[int, Entry]]]:
    try:
        check_size(len(source), MAX_RECORD_BYTES)
        text = source if isinstance(source, str) else decode(source)
    except UsonekoError as error:
        raise RecordError(error.code, error.text) from error
    fields: list[tuple[int, Field]] = []
    entries: list[tuple[int, Entry]] = []
    begun = False
    for number, written in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if not written or written.isspace():
            continue
        with _at(number):
            if len(written) > MAX_LINE:
                raise NotationError(
                    "long_line", Text("a line has at most {limit} characters", limit=MAX_LINE)
                )
            line = read_line(written)
            if line is None:
                continue
            if isinstance(line, Heading) or not begun:
                _check_heading(line, begun)
                begun = True
            elif isinstance(line, Field):
                if len(fields) >= MAX_FIELDS or line.name.count(".") >= _MAX_DEPTH:
                    problem = Text("there are more options here than any game has")
                    raise NotationError("too_many_options", problem)
                if entries and _PLAYER.fullmatch(line.name):  # far more likely a move than a name
                    problem = Text("names come before the actions, and an action is written like “0: e1-e3”")
                    raise NotationError("late_name", problem)
                fields.append((number, line))
            else:
                entries.append((number, line))
    if not begun:
        raise RecordError("empty", Text("the record is empty"))
    return fields, entries


def _check_heading(line: Heading | Field | Entry, begun: bool) -> None:
    if begun:
        raise NotationError("two_records", Text("a second record begins here; a file holds one match"))
    if not isinstance(line, Heading) or line.version < 1:
        raise NotationError("not_a_record", Text("a record begins with the line “usoneko record 1”"))
    if line.version > VERSION:
        text = Text("this record is of version {version}: it needs a newer Usoneko", version=line.version)
        raise NotationError("newer_version", text)


def _check_field(field: Field, earlier: Sequence[tuple[int, Field]], dialect: Dialect) -> None:
    for item in dialect.listed:
        if field.name.partition(".")[0] == f"{item}s":
            text = Text("give each {item} a line of its own, beginning “{item}:”", item=item)
            raise NotationError("unknown_option", text)
    name = _identity(field.name)
    for number, other in earlier:
        known = _identity(other.name)
        if field.name not in dialect.listed and (name.startswith(known) or known.startswith(name)):
            text = Text("“{name}” was already given on line {line}", name=excerpt(field.name), line=number)
            raise NotationError("repeated_option", text)


def _identity(name: str) -> str:
    """Two fields clash when one's identity begins with the other's."""
    player = _PLAYER.fullmatch(name)
    return f"player_{int(player[1])}." if player else f"{name}."


def _started(game: Game, fields: Sequence[tuple[int, Field]], dialect: Dialect) -> State:
    try:
        return game.start(new_key(), _options(fields, dialect))
    except UsonekoError as whole:
        # The line at fault is the first that brings on this same error.
        for count, (number, _) in enumerate(fields, 1):
            try:
                game.start(new_key(), _options(fields[:count], dialect))
            except UsonekoError as error:
                if error.text == whole.text:
                    with _at(number):
                        raise
        raise RecordError(whole.code, whole.text) from whole


def _options(fields: Sequence[tuple[int, Field]], dialect: Dialect) -> Json:
    options: Json = {}
    for _, field in fields:
        if field.name in dialect.listed:
            options.setdefault(f"{field.name}s", []).append(str(field.value))
            continue
        *path, last = field.name.split(".")
        table = options
        for name in path:
            table = table.setdefault(name, {})
        table[last] = field.value
    return options


def _played(game: Game, state: State, entry: Entry) -> State:
    if state.outcome:
        raise NotationError("match_over", Text("the match is over"))
    if entry.seat is not None:
        try:
            return state.apply(entry.seat, entry.action)
        except IllegalAction as error:
            if error.code != "not_your_turn":
                raise
            raise IllegalAction(error.code, _whose_turn(state, entry.seat)) from error
    after = state.apply(state.to_act[0], entry.action)
    if len(state.to_act) > 1 or after.steps[-1].action == game.FORFEIT:
        text = Text(
            "more than one player could do this: say which, like “0: {action}”", action=after.steps[-1].action
        )
        raise NotationError("which_seat", text)
    return after


def _whose_turn(state: State, seat: int) -> Text:
    """A typed record may lack a step that nobody says aloud at a real table, such as `pass`."""
    due = state.to_act[0]
    if len(legal := state.legal(due)) > _FEW_ACTIONS:
        return Text("it is seat {due}’s turn, not seat {seat}’s", due=due, seat=seat)
    actions = [f"“{due}: {action}”" for action in legal]
    return Text("before seat {seat} acts, one of these must come: {actions}", seat=seat, actions=actions)
