"""The games by name. Each part of a game is imported when first asked for."""

from importlib import import_module
from types import ModuleType
from typing import cast

from usoneko.core.errors import OptionError
from usoneko.core.game import Advisor, Bots, Game
from usoneko.core.lesson import Lesson
from usoneko.core.text import Text, excerpt

GAMES = {
    "doubt": "usoneko.games.doubt",
    "mahjong": "usoneko.games.mahjong",
}


def part(name: str, module: str) -> ModuleType:
    if not isinstance(name, str) or name not in GAMES:
        text = Text("there is no game “{name}”; the games are {games}", name=excerpt(name), games=[*GAMES])
        raise OptionError("unknown_game", text)
    return import_module(f"{GAMES[name]}.{module}")


def game(name: str) -> Game:
    return cast(Game, part(name, "game"))


def bots(name: str) -> Bots:
    return cast(Bots, part(name, "bots.levels"))


def advisor(name: str) -> Advisor:
    return cast(Advisor, part(name, "coach.advisor"))


def lesson(name: str) -> Lesson:
    return cast(Lesson, part(name, "coach.lessons").LESSON)
