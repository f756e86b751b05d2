"""The web application: the service's operations, the pages and their files, behind the guards."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from usoneko.core.operations import SOCKET
from usoneko.games import registry
from usoneko.server import files, pages
from usoneko.server.addresses import make_link
from usoneko.server.callers import caller_of, service_of
from usoneko.server.config import Config
from usoneko.server.guards import Guards
from usoneko.server.sockets import Sockets
from usoneko.server.workers import Workers
from usoneko.service import refusals
from usoneko.service.dispatch import Service, refusal
from usoneko.service.routes import find_routes
from usoneko.storage.database import Database
from usoneko.storage.store import SqliteStore
from usoneko.storage.threaded import ThreadedDatabase
from usoneko.tables.manager import Manager


def create_app(config: Config, database: Database | None = None) -> Starlette:
    """The store is opened when the app starts, unless one is given, and closed when it stops."""

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        async with AsyncExitStack() as opened:
            store = SqliteStore(database or ThreadedDatabase(config.data))
            opened.callback(store.database.close)
            workers = Workers()
            app.state.manager = manager = Manager(store, workers, config.pace)
            service = Service(manager, partial(make_link, config), config.default_options, config.passphrase)
            app.state.service = service
            for part in (workers, manager, service):
                opened.push_async_callback(part.close)
            if config.pace:
                workers.warm_up([game for game in registry.GAMES if registry.has(game, "bots.levels")])
            yield

    return Starlette(
        routes=[*files.mounts(), *_operations(), *pages.routes()],
        middleware=[Middleware(Guards, config=config)],
        exception_handlers={HTTPException: _refuse, Exception: _refuse},
        lifespan=lifespan,
    )


def _operations() -> list[BaseRoute]:
    sockets = Sockets()
    return [
        WebSocketRoute(path, sockets.serve) if method == SOCKET else Route(path, _forward, methods=[method])
        for method, path, *_ in (route.operation for route in find_routes())
    ]


async def _forward(request: Request) -> Response:
    method = "GET" if request.method == "HEAD" else request.method
    url = f"{quote(request.scope['path'])}?{request.scope['query_string'].decode(errors='replace')}"
    body = await request.body()
    gone = asyncio.ensure_future(request.receive())  # after the body, only a disconnection can come
    try:
        caller = caller_of(request)._replace(waiting=lambda: not gone.done())
        answer = await service_of(request).handle(caller, method, url, body)
    finally:
        gone.cancel()
    return pages.respond(request, answer)


async def _refuse(request: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException):  # Starlette goes on to log it
        answer = refusal(refusals.server_error())
    elif error.status_code == 404:
        answer = refusal(refusals.not_found())
    else:
        answer = refusal(refusals.bad_request("HTTP", error.detail), error.status_code)
        answer.headers.update(error.headers or {})
    return pages.respond(request, answer)
