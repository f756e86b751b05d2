"""Every refusal leaves in one shape, with the status that its code calls for."""

import json
from collections.abc import Sequence
from typing import Any

from starlette.responses import Response

from usoneko.core.errors import UsonekoError
from usoneko.core.text import Text, excerpt

_CODES = {
    401: "no_token",
    403: "bad_origin not_host not_seated hints_off",
    404: "no_table not_found",
    409: "table_full already_seated not_playing not_over not_your_turn no_stand_in",
    413: "too_large too_deep",
    429: "too_fast too_many_tables queue_full",
    503: "store_failed worker_failed server_full",
}
STATUS = {code: status for status, codes in _CODES.items() for code in codes.split()}


def status_of(error: UsonekoError) -> int:
    return STATUS.get(error.code, 400)


def refusal(error: UsonekoError, status: int | None = None) -> Response:
    status = status or status_of(error)
    headers = {"Retry-After": "1"} if status in (429, 503) else None
    return Response(json.dumps({"error": error.to_data()}), status, headers, "application/json")


def malformed(problems: Sequence[Any]) -> UsonekoError:
    """From Pydantic's list of errors."""
    first = problems[0]
    where = ".".join(str(part) for part in first["loc"]) or "JSON"
    text = Text("bad request: {where}: {cause}", where=excerpt(where, 60), cause=excerpt(first["msg"], 160))
    return UsonekoError("bad_request", text)
