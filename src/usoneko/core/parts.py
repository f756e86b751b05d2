"""A view's fields as parts: runs of JSON members, such as `"moves":3,"quiet":1`, that change together.

A table sends each viewer the parts that differ from the last ones. As text they are cheap to keep,
compare and send, and most are written once and then found in a cache.
"""

import json
from collections.abc import Iterable, Mapping

from usoneko.core.text import Json

Parts = tuple[str, ...]

written = json.JSONEncoder(separators=(",", ":")).encode


def part(fields: Mapping[str, object]) -> str:
    return written(fields)[1:-1]


def read_parts(parts: Iterable[str]) -> Json:
    fields: Json = json.loads(f"{{{','.join(parts)}}}")
    return fields
