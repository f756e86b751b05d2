"""House rules: the values in force, and reading them from TOML or a mapping."""

import difflib
import json
import re
import tomllib
import unicodedata
from collections.abc import Collection, Mapping
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from usoneko.core.errors import NotationError, OptionError
from usoneko.core.files import check_size, decode, read_text
from usoneko.core.text import Json, Text, excerpt
from usoneko.core.views import FrozenDict, to_data
from usoneko.games.mahjong.rules.yaku import BY_ID

VERSION = 1
BUILT_IN = ("standard", "first-steps")
LIMIT = 13  # han
MAX_BYTES = 32 * 1024
MAX_POINTS = 1_000_000
_MAX_LINE = 1000  # characters: bounds the nesting of dotted keys, and the length of numbers
_SWITCHES = ("furiten", "dora", "need_yaku")
_KEYS = ("version", "starting_score", *_SWITCHES, "yaku", "points")
_STEPS = tuple(str(han) for han in range(1, LIMIT + 1))
# A yaku added later counts 0 wherever a file, record or stored table of version 1 does not mention it.
_VERSION_1_YAKU = (
    *("riichi", "double_riichi", "ippatsu", "tsumo", "last_card", "tanyao", "pinfu", "iipeikou", "seat_wind"),
    *("round_wind", "haku", "hatsu", "chun", "sanshoku", "sanshoku_doukou", "toitoi", "sanankou", "chanta"),
    *("honroutou", "shousangen", "junchan", "honitsu", "chinitsu", "kokushi", "daisangen", "suushii"),
    *("tsuuiisou", "chinroutou", "ryuuiisou", "first_draw"),
)


class HouseRules(Struct, frozen=True):
    """Encoded, this is a house-rules file with every key."""

    version: int
    starting_score: int
    furiten: bool
    dora: bool
    need_yaku: bool
    han: FrozenDict[str, int] = field(name="yaku")  # by id; 0 drops the yaku, 13 makes it a limit
    points: FrozenDict[int, int]  # from this many han upwards, rising

    def points_for(self, han: int, dealer: bool = False) -> int:
        """The dealer wins half as much again."""
        points = max((points for least, points in self.points.items() if han >= least), default=0)
        return points + points // 2 if dealer else points

    @property
    def name(self) -> str:
        return next((name for name in BUILT_IN if self == built_in(name)), "custom")

    def to_data(self) -> Json:
        data: Json = to_data(self)
        return data


def built_in_text(name: str) -> str:
    if name not in BUILT_IN:
        text = Text(
            "there are no built-in house rules called “{name}”; there are {names}",
            name=excerpt(name),
            names=[*BUILT_IN],
        )
        raise OptionError("unknown_house_rules", text)
    return (Path(__file__).parent / "presets" / f"{name}.toml").read_text(encoding="utf-8")


@cache
def _standard_values() -> Mapping[str, Any]:
    """What a version 1 file means by leaving a key out, so these values can never change."""
    return tomllib.loads(built_in_text("standard"))


@cache
def built_in(name: str) -> HouseRules:
    return from_text(built_in_text(name))


def resolve(option: object) -> HouseRules:
    """The `house_rules` option. A str is only ever a built-in name, because web clients send strs."""
    if isinstance(option, HouseRules):
        return option
    if option is None or isinstance(option, str):
        return built_in("standard" if option is None else option)
    if isinstance(option, Path):
        return from_file(option)
    if isinstance(option, Mapping):
        return from_mapping(option)
    raise _fault(Text("give a built-in name, a table of values or a pathlib.Path"))


def from_query(text: str) -> HouseRules:
    """What follows `rules=` in an address: a built-in name, or the values as JSON."""
    if not text.startswith("{"):
        return built_in(text)
    try:
        check_size(len(text), MAX_BYTES)
        return from_mapping(json.loads(text))
    except (json.JSONDecodeError, RecursionError, NotationError) as error:
        raise _fault(Text("the link is damaged")) from error


def from_argument(argument: str) -> HouseRules:
    """What follows --house-rules on a command line: a built-in name, or else a file."""
    return built_in(argument) if argument in BUILT_IN else from_file(Path(argument))


def from_file(path: Path) -> HouseRules:
    try:
        text = read_text(path, MAX_BYTES)
    except NotationError as error:
        raise _fault(error.text, error.code) from error
    return from_text(text)


def from_bytes(data: bytes) -> HouseRules:
    try:
        check_size(len(data), MAX_BYTES)
        text = decode(data)
    except NotationError as error:
        raise _fault(error.text, error.code) from error
    return from_text(text)


def from_text(text: str) -> HouseRules:
    """TOML, forgiving what a keyboard does to it: capitals, full-width characters and any line ending."""
    if len(text) > MAX_BYTES:
        raise _fault(Text("the file is larger than {size} KB", size=MAX_BYTES // 1024), "too_large")
    # No value is a string, so "#" always starts a comment and case never matters.
    written = re.split(r"\r\n|\r|\n", text.rstrip("\x1a"))
    lines = [re.split("[#＃﹟]", line, maxsplit=1)[0].replace("\ufeff", "").strip() for line in written]
    for number, line in enumerate(lines, 1):
        if len(line) > _MAX_LINE:  # before normalising, which can take long
            raise _fault(Text("line {line} is longer than {limit} characters", line=number, limit=_MAX_LINE))
    lines = [unicodedata.normalize("NFKC", line).lower() for line in lines]
    try:
        values = tomllib.loads("\n".join(lines) + "\n")
    except tomllib.TOMLDecodeError as error:
        raise _fault(_syntax_fault(str(error), lines)) from error
    except RecursionError as error:
        raise _fault(Text("the values are nested too deeply")) from error
    if not values:
        raise _fault(Text("the file sets nothing"))
    return from_mapping(values)


def _syntax_fault(message: str, lines: list[str]) -> Text:
    found = re.search(r"\(at line (\d+),", message)
    last = max(number for number, line in enumerate(lines, 1) if line.strip() or number == 1)
    number = min(int(found[1]), last) if found else last
    line = excerpt(lines[number - 1].strip())
    if "overwrite" in message or "twice" in message:
        return Text("line {line} (“{text}”) sets something a second time", line=number, text=line)
    return Text(
        "line {line} (“{text}”) is not TOML: write it like dora = false or starting_score = 25000",
        line=number,
        text=line,
    )


def from_mapping(values: Mapping[Any, Any]) -> HouseRules:
    """Whatever is left out keeps its standard value."""
    version = _number("version", values.get("version", VERSION), 1, MAX_POINTS)
    if version > VERSION:
        text = Text("version {version} needs a newer Usoneko; this one reads version 1", version=version)
        raise _fault(text, "newer_version")
    standard = _standard_values()
    merged = {**standard, **_table("", values, _KEYS)}
    han = {name: standard["yaku"][name] if name in _VERSION_1_YAKU else 0 for name in BY_ID}
    han |= _table("yaku", values.get("yaku", {}), BY_ID)
    steps = {**standard["points"], **_table("points", merged["points"], _STEPS)}
    points = sorted((int(step), _hundreds(f"points.{step}", value, 100)) for step, value in steps.items())
    for (low, less), (high, more) in pairwise(points):
        if more < less:
            text = Text(
                "points.{high} ({more}) must not be less than points.{low} ({less})",
                high=high,
                more=more,
                low=low,
                less=less,
            )
            raise _fault(text)
    furiten, dora, need_yaku = (_switch(key, merged[key]) for key in _SWITCHES)
    return HouseRules(
        VERSION,
        _hundreds("starting_score", merged["starting_score"], 0),
        furiten,
        dora,
        need_yaku,
        FrozenDict({name: _number(f"yaku.{name}", value, 0, LIMIT) for name, value in han.items()}),
        FrozenDict(points),
    )


def _fault(cause: Text, code: str = "bad_house_rules") -> OptionError:
    return OptionError(code, Text("house rules: {cause}", cause=cause))


def _shown(value: object) -> str:
    """Bad values may be huge or deeply nested, so only small scalars are quoted."""
    if isinstance(value, bool):
        return str(value).lower()
    small = isinstance(value, str | float) or (isinstance(value, int) and value.bit_length() < 128)
    return excerpt(value) if small else "…"


def _table(name: str, table: object, known: Collection[str]) -> dict[str, Any]:
    if not isinstance(table, Mapping):
        raise _fault(Text("{key} must be a table, under a line that says [{key}]", key=name))
    values = {_shown(key): value for key, value in table.items()}
    for key in values:
        if key not in known:
            raise _fault(_unknown_key(name, key, known))
    return values


def _unknown_key(table: str, key: str, known: Collection[str]) -> Text:
    path = f"{table}.{key}" if table else key
    if table and key in _KEYS:
        return Text("{key} belongs at the top of the file, above [{table}]", key=key, table=table)
    if key in BY_ID:
        return Text("{key} belongs under [yaku]", key=key)
    if table == "points":
        return Text("there is no key {key}: under [points], keys are han from 1 to 13", key=path)
    if close := difflib.get_close_matches(key, known, 1):
        return Text("there is no key {key}; did you mean {close}?", key=path, close=close[0])
    return Text("there is no key {key}; the keys are {known}", key=path, known=[*known])


def _refuse_quoted(key: str, value: object) -> None:
    if isinstance(value, str) and value:
        raise _fault(Text("{key} takes no text: write its value without quotation marks", key=key))


def _switch(key: str, value: object) -> bool:
    _refuse_quoted(key, value)
    if not isinstance(value, bool):
        raise _fault(Text("{key} must be true or false, not “{value}”", key=key, value=_shown(value)))
    return value


def _number(key: str, value: object, low: int, high: int) -> int:
    _refuse_quoted(key, value)
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        text = Text(
            "{key} must be a whole number from {low} to {high}, not “{value}”",
            key=key,
            low=low,
            high=high,
            value=_shown(value),
        )
        raise _fault(text)
    return value


def _hundreds(key: str, value: object, low: int) -> int:
    number = _number(key, value, low, MAX_POINTS)
    if number % 100:
        raise _fault(Text("{key} must be a multiple of 100, not {value}", key=key, value=number))
    return number
