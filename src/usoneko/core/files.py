"""Reading text files as editors really save them."""

import codecs
from pathlib import Path

from usoneko.core.errors import NotationError
from usoneko.core.text import Text, printable


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Shift-JIS, with or without a byte-order mark; any line ending becomes "\\n"."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data:
        # Without a mark, the zero bytes of its ASCII characters show UTF-16's byte order.
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    else:
        encodings = ["utf-8-sig", "cp932"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise NotationError("bad_encoding", Text("this is not a text file in UTF-8, UTF-16 or Shift-JIS"))


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise NotationError("too_large", Text("the file is larger than {size} KB", size=limit // 1024))


def read_text(path: Path, limit: int) -> str:
    """A file's text, refused without reading it all if it is over `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        text = Text("cannot read {path}: {cause}", path=printable(str(path)), cause=error.strerror or "")
        raise NotationError("unreadable", text) from error
    check_size(len(data), limit)
    return decode(data)
