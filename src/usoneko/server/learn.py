"""The lessons' page and its answers. Nothing is stored: each try is judged afresh."""

from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Request
from fastapi.responses import JSONResponse, Response

from usoneko.core.lesson import Lesson
from usoneko.games import registry
from usoneko.server.pages import render

router = APIRouter(include_in_schema=False)


def _lesson(game: str) -> Lesson:
    if game not in registry.GAMES:
        raise HTTPException(404)
    return registry.lesson(game)


@router.get("/learn/{game}")
def page(request: Request, game: str) -> Response:
    _lesson(game)
    return render(request, "study/learn.html", game=game, title=registry.game(game).TITLE)


@router.get("/ui/lessons/{game}")
def exercises(game: str) -> Response:
    return JSONResponse(_lesson(game).to_data())


@router.post("/ui/lessons/{game}/{number}")
def attempt(game: str, number: int, action: Annotated[str, Body(embed=True)]) -> Response:
    exercises = _lesson(game).exercises
    if number not in range(len(exercises)):
        raise HTTPException(404)
    return JSONResponse(exercises[number].attempt(action))
