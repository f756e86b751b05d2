"""The spelling of a record's lines: what each says, however an editor or a person wrote it."""

import json
import re
from typing import NamedTuple

from usoneko.core.errors import NotationError
from usoneko.core.text import Text, excerpt, printable

# Only ASCII's full-width twins: NFKC would also turn ① into 1, and in mahjong those are different cards.
_NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | {0x3000: 0x20, 0xA0: 0x20, 0x09: 0x20}
_NARROW |= dict.fromkeys((0xFEFF, 0x200B, 0x1A), 0x20)  # 0x1A: the end-of-file mark of older editors
_HEADING = re.compile(r"usoneko +record +v?([0-9]{1,9})")
_FIELD = re.compile(r"([a-z][a-z0-9_. -]{0,80}):")
_STEP = re.compile(r"(?:[0-9]{1,4}\. *)?(?:(?:seat *)?([0-9]{1,2})(?: *: *| +(?![ @])))?(.*)", re.IGNORECASE)
_QUOTED = re.compile(r'(?:"((?:[^"\\]|\\.)*)"|[“”＂](.*?)[“”＂])\s*(?:[#＃].*)?')
_NUMBER = re.compile(r"-?(?:[0-9]{1,12}|[0-9]{1,3}(?:,[0-9]{3}){1,3})")
_WORD = re.compile(r"[A-Za-z_-]+")
_SWITCHES = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


class Heading(NamedTuple):
    version: int


class Field(NamedTuple):
    name: str
    text: str  # as written, for a name
    value: object  # as an option


class Entry(NamedTuple):
    seat: int | None
    action: str


def read_line(line: str) -> Heading | Field | Entry | None:
    """None for a blank line or a comment."""
    narrow = line.translate(_NARROW)  # character for character, so positions in it are positions in `line`
    code = narrow.partition("#")[0].rstrip()
    start = len(code) - len(code.lstrip())
    lowered = code.strip().lower()
    if not lowered:
        return None
    if found := _HEADING.fullmatch(lowered):
        return Heading(int(found[1]))
    if (found := _FIELD.match(lowered)) and not found[1].startswith("seat"):
        name = "_".join(found[1].replace("-", " ").split())
        after = code.index(":", start) + 1
        if quoted := _QUOTED.fullmatch(line[after:].strip()):
            text = _unquoted(quoted)
            return Field(name, text, text)
        return Field(name, line[after : len(code)].strip(), _value(code[after:].strip()))
    found = _STEP.fullmatch(" ".join(code.split()))
    assert found
    return Entry(int(found[1]) if found[1] else None, found[2])


def _unquoted(found: re.Match[str]) -> str:
    if found[1] is None:
        return found[2]
    try:
        return str(json.loads(f'"{found[1]}"', strict=False))
    except ValueError:
        text = Text("a backslash in “{text}” must be written twice", text=excerpt(found[1]))
        raise NotationError("bad_value", text) from None


def _value(text: str) -> object:
    if text.startswith("[") and text.endswith("]") and "[" not in text[1:]:
        return [_value(item.strip()) for item in text[1:-1].split(",") if item.strip()]
    if _NUMBER.fullmatch(text):
        return int(text.replace(",", ""))
    if _WORD.fullmatch(text):
        return _SWITCHES.get(text.lower(), text.lower())
    return text


def write_value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(write_value, value))}]"
    if isinstance(value, str) and not (re.fullmatch(r"[A-Za-z0-9_-]+", value) and _value(value) == value):
        return quote(value)
    return str(value)


def quote(text: str) -> str:
    """In quotes, with anything invisible escaped, so that a user's text can never become another line."""
    written = json.dumps(text, ensure_ascii=False)
    return "".join(char if printable(char) == char else json.dumps(char)[1:-1] for char in written)
