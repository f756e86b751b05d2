"""What a route needs from its request: who is asking, and the server's parts."""

import pkgutil
import re
from typing import Any, cast

from starlette.requests import HTTPConnection

from usoneko.core.errors import UsonekoError
from usoneko.core.text import Text
from usoneko.server.config import Config
from usoneko.tables.manager import Manager
from usoneko.tables.reviews import Reviews
from usoneko.tables.seating import hashed

COOKIE = "usoneko_token"
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")


def token_of(connection: HTTPConnection) -> str | None:
    scheme, _, bearer = connection.headers.get("authorization", "").partition(" ")
    token = bearer.strip() if scheme.lower() == "bearer" else connection.cookies.get(COOKIE, "")
    return token if _TOKEN.fullmatch(token) else None


def visitor(connection: HTTPConnection) -> str | None:
    """The client, as the store knows it, or None for one with no token."""
    token = token_of(connection)
    return hashed(token) if token else None


def client_of(connection: HTTPConnection) -> str:
    client = visitor(connection)
    if client is None:
        text = Text("this needs a token: in a browser, allow this site's cookie and reload the page")
        raise UsonekoError("no_token", text)
    return client


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def manager_of(connection: HTTPConnection) -> Manager:
    return cast(Manager, connection.app.state.manager)


def reviews_of(connection: HTTPConnection) -> Reviews:
    return cast(Reviews, connection.app.state.reviews)


def config_of(connection: HTTPConnection) -> Config:
    return cast(Config, connection.app.state.config)


def count_new_table(connection: HTTPConnection) -> None:
    """Tokens cost nothing, so whatever adds to the store is also limited by address."""
    connection.app.state.new_tables.spend(address_of(connection))


async def in_worker(connection: HTTPConnection, target: str, *args: object) -> Any:
    """Calls "module:function" in a worker process. The arguments and the result are pickled."""
    return await manager_of(connection).compute.run(call_by_name, target, *args)


def call_by_name(target: str, *args: object) -> Any:
    return pkgutil.resolve_name(target)(*args)
