"""The lessons' exercises. Nothing is stored: each try is judged afresh."""

from usoneko.core.lesson import Lesson
from usoneko.core.operations import Body, get, post
from usoneko.core.text import Json
from usoneko.games import registry
from usoneko.service.call import Call
from usoneko.service.refusals import not_found


class Attempt(Body, frozen=True):
    action: str


@get("/ui/lessons/{game}")
async def show_lesson(call: Call, game: str) -> Json:
    return _lesson(game).to_data()


@post("/ui/lessons/{game}/{number}")
async def attempt(call: Call, game: str, number: int, body: Attempt) -> Json:
    exercises = _lesson(game).exercises
    if number not in range(len(exercises)):
        raise not_found()
    return exercises[number].attempt(body.action)


def _lesson(game: str) -> Lesson:
    if game not in registry.GAMES or not registry.has(game, "coach.lessons"):
        raise not_found()
    return registry.lesson(game)
