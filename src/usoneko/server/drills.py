"""The drills page, its questions and their grading."""

import asyncio
import secrets
from typing import Annotated, Any

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel, ConfigDict, Field

from usoneko.games.mahjong.coach import drills
from usoneko.games.mahjong.coach.coach_format import DrillKind
from usoneko.server.context import in_worker
from usoneko.server.pages import render

router = APIRouter(include_in_schema=False)

Number = Annotated[int, Field(ge=0, lt=drills.NUMBERS)]


class Asking(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)
    kind: DrillKind
    id: Number | None = None


class Answering(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)
    kind: DrillKind
    id: Number
    answer: Annotated[list[str], Field(max_length=28)]


async def _reply(request: Request, function: str, kind: DrillKind, *args: Any) -> Response:
    if kind in drills.NEEDS_ENGINE:
        return JSONResponse(await in_worker(request, f"{drills.__name__}:{function}", kind, *args))
    return JSONResponse(await asyncio.to_thread(getattr(drills, function), kind, *args))


@router.get("/drills")
def page(request: Request) -> Response:
    return render(request, "mahjong/drills.html")


@router.post("/ui/drills/question")
async def ask(request: Request, body: Asking) -> Response:
    number = secrets.randbelow(drills.NUMBERS) if body.id is None else body.id
    return await _reply(request, "question", body.kind, number)


@router.post("/ui/drills/answer")
async def grade(request: Request, body: Answering) -> Response:
    return await _reply(request, "grade", body.kind, body.id, body.answer)
