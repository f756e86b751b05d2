"""The web application: the protocol, the pages and their files, behind the guards."""

import math
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from usoneko.core.errors import UsonekoError
from usoneko.core.text import Json, Text
from usoneko.games import registry
from usoneko.server import (
    api,
    calculator,
    doubt_rules,
    drills,
    learn,
    mahjong_rules,
    pages,
    printing,
    sockets,
    study,
)
from usoneko.server.config import Config
from usoneko.server.context import manager_of
from usoneko.server.guards import Guards
from usoneko.server.refusals import malformed, refusal, status_of
from usoneko.server.workers import Workers
from usoneko.storage.database import Database
from usoneko.storage.store import SqliteStore
from usoneko.storage.threaded import ThreadedDatabase
from usoneko.tables.limits import Rates
from usoneko.tables.manager import Manager
from usoneko.tables.reviews import Reviews
from usoneko.tables.seating import Transfers

_HERE = Path(__file__).parents[1] / "pages"
# Windows takes these from its registry, which often has them wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}


def create_app(config: Config, database: Database | None = None) -> FastAPI:
    """The store is opened when the app starts, unless one is given, and closed when it stops."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        store = database or ThreadedDatabase(config.data)
        workers = Workers()
        app.state.manager = manager = Manager(SqliteStore(store), workers, config.pace)
        app.state.reviews = Reviews(manager)
        if config.pace:
            workers.warm_up([*registry.GAMES])
        try:
            yield
        finally:
            app.state.reviews.close()
            await manager.close()
            await workers.close()
            store.close()

    app = FastAPI(
        title="Usoneko",
        version="1",
        description="Tables are made and joined here. They are played on a socket: see docs/protocol.md.",
        openapi_url="/api/v1/openapi.json",
        docs_url=None,  # FastAPI's viewers load from another host
        redoc_url=None,
        lifespan=lifespan,
        exception_handlers=dict.fromkeys(
            (UsonekoError, RequestValidationError, HTTPException, Exception), _refuse
        ),
    )
    app.state.config, app.state.transfers, app.state.sockets = config, Transfers(), 0
    app.state.new_tables = Rates(2000 if config.pace else math.inf, 1)
    app.add_middleware(Guards, config=config)
    app.add_api_route("/health", health, methods=["GET"], operation_id="health")
    app.include_router(sockets.router)
    app.include_router(api.router)
    for part in (calculator, drills, mahjong_rules, doubt_rules, learn, study, printing, pages):
        app.include_router(part.router, include_in_schema=False)
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    app.mount("/static", StaticFiles(directory=_HERE / "static"))
    app.mount("/art", StaticFiles(directory=_HERE.parent / "art"))
    return app


async def health(request: Request) -> Json:
    """Answers 503 while the store cannot be written."""
    if not manager_of(request).store.healthy:
        raise UsonekoError("store_failed", Text("the server cannot write its store; its disk may be full"))
    return {"status": "ok"}


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, UsonekoError):
        problem, status = error, status_of(error)
    elif isinstance(error, RequestValidationError):
        problem, status = malformed(error.errors()), 400
    elif isinstance(error, HTTPException) and error.status_code == 404:
        problem, status = UsonekoError("not_found", Text("there is nothing at this address")), 404
    elif isinstance(error, HTTPException):
        problem, status = malformed([{"loc": ["HTTP"], "msg": error.detail}]), error.status_code
    else:  # Starlette goes on to log it
        problem, status = (
            UsonekoError("server_error", Text("the server could not work that out; try again")),
            500,
        )
    if "text/html" in request.headers.get("accept", "") and not request.url.path.startswith("/api/"):
        return pages.error_page(request, status, None if status == 500 else problem)
    return refusal(problem, status)
