"""The spelling of a record's lines: what each says, however an editor, a mailer or a person wrote it."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from usoneko.core.errors import NotationError
from usoneko.core.text import Text, excerpt, printable

# Only ASCII's full-width twins: NFKC would also turn ① into 1, and in mahjong those are different cards.
_NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | {0x3000: 0x20, 0xA0: 0x20, 0x09: 0x20}
# Marks that editors and chat apps add. 0x1A is the end-of-file mark of older editors.
_NARROW |= dict.fromkeys((0xFEFF, 0x1A, 0xAD, 0x202F, 0x2060, *range(0x2000, 0x200C), 0x200E, 0x200F), 0x20)
_LINE = re.compile("[^\r\n\v\f\x85\u2028]*(?:\r\n|.|$)", re.DOTALL)
# Quotation marks of mail, bullets, and a chat's "[12:30] Aki: ".
_MARGIN = re.compile(
    r"(?:[\s\ufeff]*(?:[>＞|•◦・]|&gt;|[-*](?=\s+\S)|\[[0-9][0-9/:., APMapm-]+\] [^:]{1,40}: ))*"
)
_SIGNATURE = re.compile(r"--|`{3,}|sent from .*|get outlook .*|.*から送信")
_HEADING = re.compile(r"(?:^|\W)usoneko +record +v?([0-9]{1,9})[\W_]*$")
_JAPANESE = {
    "ゲーム": "game",
    "先手": "sente",
    "後手": "gote",
    "場所": "site",
    "表題": "title",
    "備考": "note",
}
_JAPANESE |= dict.fromkeys(("日付", "対局日", "開始日時"), "date") | dict.fromkeys(("棋戦", "大会"), "event")
_JAPANESE |= {"結果": "result", "持ち時間": "time_control", "終了日時": "end_date"}
_FIELD = re.compile(rf"([a-z][a-z0-9_. -]{{0,80}}|{'|'.join(_JAPANESE)}):")
_TAG = re.compile(r"\s*\[([A-Za-z][A-Za-z0-9_]{0,80}) +([\"“”].*[\"“”])\]\s*")  # as in a chess PGN file
_MOVE_NUMBER = r"[0-9]{1,4} ?(?:[.)…]+|手目)(?: ?[.…]+)?"
_STEP = re.compile(
    rf"(?:{_MOVE_NUMBER} *)?(?:(?:seat *)?([0-9]{{1,2}}) *: *|(seat *)?([0-9]{{1,4}}) +(?![ @]))?(.*)",
    re.IGNORECASE,
)
# What stands between the actions of a line: numbers, comments, the times of a shogi KIF file, and results.
_ASIDE = re.compile(
    rf"\{{[^{{}}]*\}}|\( *[0-9]+:[0-9:/ ]+\)|(?<![^ ,;])(?:{_MOVE_NUMBER}|1-0|0-1|\*|[.…]+)|[!?]+|[▲△☗☖,;]"
)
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
    bare: bool = False  # the number had no colon, so it may be a move's and not a seat


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    for number, found in enumerate(_LINE.finditer(text), 1):
        if not found[0].isspace() and found[0]:
            yield number, found[0].rstrip("\r\n\v\f\x85\u2028")


def without_margin(line: str) -> str:
    return _MARGIN.sub("", line, count=1)


def plain(line: str) -> str:
    """In ordinary widths and single spaces, without its comment."""
    return " ".join(line.translate(_NARROW).partition("#")[0].split())


def read_heading(line: str) -> Heading | None:
    found = _HEADING.search(plain(line).lower())
    return Heading(int(found[1])) if found else None


def is_signature(line: str) -> bool:
    """Whether a mail's signature, or the end of a chat's code block, begins here."""
    return bool(_SIGNATURE.fullmatch(plain(line).lower()))


def read_line(line: str) -> Field | Entry | None:
    """None for a blank line or a comment."""
    if tag := _TAG.fullmatch(line):
        line = f"{tag[1]}: {tag[2]}"
    narrow = line.translate(_NARROW)  # character for character, so positions in it are positions in `line`
    code = narrow.partition("#")[0].rstrip()
    lowered = code.strip().lower()
    if not lowered:
        return None
    if (found := _FIELD.match(lowered)) and not found[1].startswith("seat"):
        name = _JAPANESE.get(found[1]) or "_".join(found[1].replace("-", " ").split())
        after = code.index(":") + 1
        if quoted := _QUOTED.fullmatch(line[after:].strip()):
            text = _unquoted(quoted)
            return Field(name, text, text)
        return Field(name, line[after : len(code)].strip(), _value(code[after:].strip()))
    return read_entry(line)


def read_entry(line: str) -> Entry:
    found = _STEP.fullmatch(plain(line))
    assert found
    number = found[1] or found[3]
    return Entry(int(number) if number else None, found[4], bool(found[3] and not found[2]))


def words_of(actions: str) -> list[str]:
    """The words of a line that holds several actions, or one with remarks."""
    return _ASIDE.sub(" ", actions).split()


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
