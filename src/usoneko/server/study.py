"""Replays, reviews, playing on and "Your record". Only `archive` opens a match here, and never a live one."""

import asyncio
import gzip
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse, JSONResponse, Response
from pydantic import BaseModel, StrictInt

from usoneko.core.errors import UsonekoError
from usoneko.core.options import check_seat
from usoneko.core.record import MAX_RECORD_BYTES, computer_level
from usoneko.core.text import Json
from usoneko.games import library, registry
from usoneko.server import study_frames, study_results
from usoneko.server.context import client_of, count_new_table, manager_of, reviews_of, visitor
from usoneko.server.pages import default_options, error_page, render
from usoneko.tables import archive
from usoneko.tables.compute import queue_full
from usoneko.tables.config import Seat, Status
from usoneko.tables.store import Summary

PAGE = 20  # matches listed at a time
MAX_WAITING = 64  # requests that replay a match
_AT_ONCE = 2

router = APIRouter(include_in_schema=False)


class PlayOn(BaseModel):
    move: StrictInt
    seat: StrictInt
    level: StrictInt
    name: str = ""


@asynccontextmanager
async def _replaying(request: Request) -> AsyncIterator[None]:
    """A place in a short line, so that many replays at once cannot crowd out live tables."""
    state = request.app.state
    if not hasattr(state, "replay_room"):
        state.replay_room, state.replays = asyncio.Semaphore(_AT_ONCE), 0
    if state.replays >= MAX_WAITING:
        raise queue_full()
    state.replays += 1
    try:
        async with state.replay_room:
            yield
    finally:
        state.replays -= 1


@router.get("/replay/{table_id}")
async def replay_page(request: Request, table_id: str) -> HTMLResponse:
    try:
        header = (await archive.find(manager_of(request), table_id)).config
    except UsonekoError as error:
        if error.code == "not_over":
            return render(request, "replay_live.html", 409, id=table_id)
        if error.code == "no_table":
            return error_page(request, 404, error)
        raise
    game, options = header.game, header.public_options
    title, defaults = registry.game(game).TITLE, partial(default_options, game)
    return render(
        request, "study/replay.html", id=header.id, game=game, options=options, title=title, defaults=defaults
    )


@router.get("/ui/replays/{table_id}")
async def show_match(request: Request, table_id: str) -> JSONResponse:
    stored = await archive.find(manager_of(request), table_id)
    match = _described(Summary(stored.config, stored.progress), visitor(request))
    return JSONResponse({**match, "steps": stored.steps})


@router.get("/ui/replays/{table_id}/frames")
async def show_frames(request: Request, table_id: str, seat: int | None = None) -> Response:
    stored = await archive.find(manager_of(request), table_id)
    if seat is not None:
        check_seat(seat, len(stored.config.seats))
    async with _replaying(request):
        packed = await study_frames.film(stored, seat)
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(packed, media_type="application/json", headers={"Content-Encoding": "gzip"})
    return Response(await asyncio.to_thread(gzip.decompress, packed), media_type="application/json")


@router.post("/ui/replays/{table_id}/review")
async def review(request: Request, table_id: str, seat: int) -> JSONResponse:
    """Starts the review if need be, and says how it stands."""
    return JSONResponse(await reviews_of(request).poll(table_id, seat, client_of(request)))


@router.post("/ui/replays/{table_id}/play-on")
async def play_on(request: Request, table_id: str, body: PlayOn) -> Json:
    manager, client = manager_of(request), client_of(request)
    stored = await archive.find(manager, table_id)
    count_new_table(request)
    async with _replaying(request):
        state = await study_frames.position(stored, body.move)
        table = await archive.play_on(manager, client, state, body.seat, body.level, body.name)
    return {"id": table.config.id}


@router.get("/record")
async def record_page(request: Request) -> HTMLResponse:
    return render(request, "study/record.html", limit=MAX_RECORD_BYTES)


@router.get("/ui/record")
async def show_record(request: Request, offset: Annotated[int, Query(ge=0)] = 0) -> Json:
    client = client_of(request)
    matches = await archive.finished_by(manager_of(request), client)
    return {
        "games": study_results.by_game(matches, client),
        "matches": [_described(match, client) for match in matches[offset : offset + PAGE]],
        "total": len(matches),
    }


@router.post("/ui/records")
async def upload(request: Request) -> Json:
    """The body is the file's bytes, so that the reader works out the encoding."""
    client, data = client_of(request), await request.body()
    count_new_table(request)
    async with _replaying(request):
        record = await asyncio.to_thread(library.read_record, data)
        table_id = await archive.keep_upload(manager_of(request), client, record.state, record.names)
    return {"id": table_id}


def _described(match: Summary, client: str | None) -> Json:
    header, progress = match
    uploaded = header.status is Status.UPLOADED
    return {
        "id": header.id,
        "game": header.game,
        "created": None if uploaded else header.created,
        "resumed": header.resumed,
        "seats": [_sitter(seat, uploaded) for seat in header.seats],
        "mine": header.seats_of(client),
        "scores": progress.scores,
        "outcome": progress.outcome,
        "places": [study_results.place_of(match, seat) for seat in range(len(header.seats))],
    }


def _sitter(seat: Seat, uploaded: bool) -> Json:
    if uploaded and (level := computer_level(seat.name)):
        return {"kind": "bot", "name": "", "level": level}
    return {"kind": seat.kind, "name": seat.name, "level": seat.level}
