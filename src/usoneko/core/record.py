"""Records: a match as readable text. docs/records.md describes the format."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, NamedTuple

from usoneko.core.errors import NotationError, RecordError, UsonekoError
from usoneko.core.files import check_size, decode
from usoneko.core.game import Game, State
from usoneko.core.keys import new_key
from usoneko.core.options import check_seat
from usoneko.core.record_lines import (
    Entry,
    Field,
    is_signature,
    lines_of,
    plain,
    quote,
    read_heading,
    read_line,
    without_margin,
    write_value,
)
from usoneko.core.record_steps import Steps, by_name, numbers_count_moves
from usoneko.core.text import Json, Text, excerpt, printable

VERSION = 1
MAX_RECORD_BYTES = 1024 * 1024  # the longest match that the rules allow takes about 150 KB
MAX_LINES = 20_000  # that are not blank; that match has about 7,000
MAX_LINE = 2000
MAX_FIELDS = 300
MAX_NAME = 100
_MAX_DEPTH = 4
_PLAYER = re.compile(r"(player|person)_?([0-9]{1,2})")
_SIDES = {"white": 0, "sente": 0, "first": 0, "black": 1, "gote": 1, "second": 1}
_SIDES |= {"east": 0, "south": 1, "west": 2, "north": 3}
_HEADERS = (
    *("title", "date", "end_date", "time", "event", "site", "place", "venue", "location", "club", "round"),
    *("board", "table", "result", "winner", "time_control", "timecontrol", "annotator", "source"),
    *("note", "notes", "comment"),
)
_COMPUTER = re.compile(r"computer(?:, level ([1-5])| \(level ([1-5])\))", re.IGNORECASE)
_CLOSING = re.compile(r"\s*# (?:seat [0-9]+ won: |unfinished)", re.IGNORECASE)

Header = tuple[str, str]  # such as ("date", "2026-05-01"): kept with a match, and no part of it


class Record(NamedTuple):
    state: State
    names: tuple[str | None, ...]  # by seat
    headers: tuple[Header, ...] = ()


class Dialect(NamedTuple):
    """What one game's records have that not all do. A game gives it as `DIALECT` in its `records` part."""

    listed: tuple[str, ...] = ()  # names that may head many lines, which make up the option in the plural
    check_step: Callable[[Any, Json], None] = lambda state, options: None  # raises if the record lacks a part
    wraps: Callable[[str, str], bool] = lambda value, line: False  # whether a line continues a listed value
    expand: Callable[[str], str] = str  # the notation for an action's short form


class Person(str):
    """A name that is known to be a person's, whatever it says."""

    __slots__ = ()


def computer_name(level: int) -> str:
    """How a record says that a seat is the computer's."""
    return f"Computer (level {level})"


def computer_level(name: str | None) -> int | None:
    found = None if isinstance(name, Person) else _COMPUTER.fullmatch(name or "")
    return int(found[1] or found[2]) if found else None


def write_record(state: State, names: Sequence[str | None] = (), headers: Sequence[Header] = ()) -> str:
    lines = [f"usoneko record {VERSION}", f"game: {state.game}"]
    lines += [f"{name}: {quote(text)}" for name, text in headers]
    for seat, name in enumerate(names):
        if name:
            mistakable = isinstance(name, Person) and _COMPUTER.fullmatch(name)
            lines.append(f"{'person' if mistakable else 'player'} {seat}: {quote(name)}")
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
    lines = _body(source)
    game, dialect = _game_of(lines, find_game)
    parts = _Parts(game.start(new_key(), {}).recorded_options(), dialect)
    for number, line in lines:
        with _at(number):
            parts.add(number, line)
    start = _started(game, parts.settings, dialect)
    for seat, number in parts.name_lines.items():
        with _at(number):
            check_seat(seat, len(start.scores))
    names = tuple(parts.names.get(seat) or None for seat in range(len(start.scores)))

    options = _options(parts.settings, dialect)
    steps = Steps(game.FORFEIT, dialect.expand, lambda state: dialect.check_step(state, options))
    try:
        state = _played(steps, start, parts.entries)
    except RecordError:
        if not numbers_count_moves([entry for _, entry in parts.entries]):
            raise
        unseated = [(at, Entry(None, entry.action) if entry.bare else entry) for at, entry in parts.entries]
        state = _played(steps, start, unseated)
    return Record(state, names, tuple(parts.headers))


@contextmanager
def _at(number: int) -> Iterator[None]:
    try:
        yield
    except UsonekoError as error:
        raise RecordError(error.code, Text("line {line}: {cause}", line=number, cause=error.text)) from error


def _body(source: str | bytes) -> list[tuple[int, str]]:
    """The lines below the heading and above any signature, without the margins that mail adds."""
    try:
        check_size(len(source), MAX_RECORD_BYTES)
        text = source if isinstance(source, str) else decode(source)
    except UsonekoError as error:
        raise RecordError(error.code, error.text) from error
    lines = [*islice(lines_of(text), MAX_LINES + 1)]
    if not any(plain(line) for _, line in lines):
        raise RecordError("empty", Text("the record is empty"))
    if len(lines) > MAX_LINES:
        raise RecordError("too_large", Text("a record has at most {limit} lines", limit=MAX_LINES))
    body: list[tuple[int, str]] | None = None
    for number, line in lines:
        with _at(number):
            if len(line) > MAX_LINE:
                raise NotationError(
                    "long_line", Text("a line has at most {limit} characters", limit=MAX_LINE)
                )
            line = without_margin(line)
            if body is None:
                body = [] if _is_heading(line) else None
            elif is_signature(line):
                break
            elif plain(line).lower().startswith("usoneko") and _is_heading(line):
                raise NotationError(
                    "two_records", Text("a second record begins here; a file holds one match")
                )
            else:
                body.append((number, line))
    if body is None:
        with _at(next(number for number, line in lines if plain(line))):
            raise NotationError("not_a_record", Text("a record begins with the line “usoneko record 1”"))
    return body


def _is_heading(line: str) -> bool:
    heading = read_heading(line)
    if heading and heading.version > VERSION:
        text = Text("this record is of version {version}: it needs a newer Usoneko", version=heading.version)
        raise NotationError("newer_version", text)
    # A mail's subject may repeat it.
    return bool(heading and heading.version) and not re.match(r"\s*(?:subject|件名)", line, re.IGNORECASE)


def _game_of(
    lines: Sequence[tuple[int, str]], find_game: Callable[[str], tuple[Game, Dialect]]
) -> tuple[Game, Dialect]:
    for number, line in lines:
        with _at(number):
            if isinstance(field := read_line(line), Field) and field.name == "game":
                return find_game(str(field.value))
    raise RecordError("no_game", Text("the record does not say its game: add a line like “game: doubt”"))


class _Parts:
    """A record's lines, sorted by what they say. Each keeps its number, for refusals."""

    def __init__(self, option_names: Collection[str], dialect: Dialect) -> None:
        self.settings: list[tuple[int, Field]] = []
        self.name_lines: dict[int, int] = {}  # by seat
        self.names: dict[int, str] = {}
        self.headers: list[Header] = []
        self.entries: list[tuple[int, Entry]] = []
        self._fields: list[tuple[int, Field]] = []
        self._options, self._dialect = {*option_names, *dialect.listed, "game"}, dialect
        self._wrapping = self._closed = False

    def add(self, number: int, written: str) -> None:
        self._closed |= bool(_CLOSING.match(written))
        rest = plain(written).removesuffix("=")  # the mark of a break in quoted-printable mail
        if self._wrapping and self._dialect.wraps((field := self.settings[-1][1]).text, rest):
            whole = f"{field.text}{rest}"
            self.settings[-1] = self.settings[-1][0], Field(field.name, whole, whole)
            return
        line, self._wrapping = read_line(written), False
        is_option = isinstance(line, Field) and line.name.partition(".")[0] in self._options
        numbered = isinstance(line, Entry) and line.seat is not None
        if line and not is_option and not numbered and not _PLAYER.fullmatch(getattr(line, "name", "")):
            line = by_name(written, self.names) or line
        if isinstance(line, Entry):
            # Below the writer's closing line, words with no figure in them are a covering note.
            if not (self._closed and line.seat is None and re.fullmatch(r"\D+[ ,.!。、！]\D*", line.action)):
                self.entries.append((number, line))
        elif line and (is_option or not self._closed or _PLAYER.fullmatch(line.name)):
            self._add_field(number, line)

    def _add_field(self, number: int, field: Field) -> None:
        if len(self._fields) + len(self.headers) >= MAX_FIELDS or field.name.count(".") >= _MAX_DEPTH:
            raise NotationError("too_many_options", Text("there are more options here than any game has"))
        # In a game with `rounds`, "round" is more likely a slip than a tournament's round.
        if field.name in _HEADERS and f"{field.name}s" not in self._options:
            self.headers.append((field.name, printable(field.text)))
            return
        if field.name in _SIDES:
            field = field._replace(name=f"player_{_SIDES[field.name]}")
        player = _PLAYER.fullmatch(field.name)
        if player and self.entries:  # far more likely a move than a name
            problem = Text("names come before the actions, and an action is written like “0: e1-e3”")
            raise NotationError("late_name", problem)
        _check_field(field, self._fields, self._dialect)
        self._fields.append((number, field))
        if player:
            if len(field.text) > MAX_NAME:
                raise NotationError(
                    "long_name", Text("a name has at most {limit} characters", limit=MAX_NAME)
                )
            seat, name = int(player[2]), printable(field.text)
            self.name_lines[seat] = number
            self.names[seat] = Person(name) if player[1] == "person" else name
        elif field.name in self._dialect.listed:
            value = str(field.value).removesuffix("=")
            self.settings.append((number, Field(field.name, value, value)))
            self._wrapping = True
        elif field.name != "game":
            self.settings.append((number, field))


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
    return f"player_{int(player[2])}." if player else f"{name}."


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


def _played(steps: Steps, state: State, entries: Sequence[tuple[int, Entry]]) -> State:
    for number, entry in entries:
        with _at(number):
            state = steps.play(state, entry)
    return state
