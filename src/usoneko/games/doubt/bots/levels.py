"""Doubt Chess's computer players. Numba is imported only when one that needs it is made."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from usoneko.core.game import Bot
from usoneko.games.doubt.bots.first_opponent import FirstOpponent
from usoneko.games.doubt.bots.novice import BEGINNER, CHILD, Novice
from usoneko.games.doubt.bots.yardsticks import AlwaysDoubt, CornerGuard, Honest, KingRush, RandomPlay
from usoneko.games.doubt.rules.match import Match
from usoneko.games.doubt.rules.options import read_options
from usoneko.games.doubt.rules.view import View

if TYPE_CHECKING:
    from usoneko.games.doubt.engine.memory import Memory

REMEMBERS_FROM = 4
RATINGS = {1: 800, 2: 1050, 3: 1350, 4: 1560, 5: 2000}  # from the arena's ladder: see docs/progress.md
_NOVICES = {1: CHILD, 2: BEGINNER}
# The first player's king ends three steps from its goal, so that the race is solved for both seats.
_WARM_UP = ("setup K1231", "setup 1321K", "a1-a2", "e5-e4", "b1-b2")


def level(level: int, seed: int, effort: float) -> Bot:
    if level in _NOVICES:
        return Novice(_NOVICES[level], seed)
    from usoneko.games.doubt.bots.network_player import LEVELS, NetworkPlayer

    return NetworkPlayer(LEVELS[level], seed, effort)


def learn(past: Sequence[View]) -> "Memory | None":
    from usoneko.games.doubt.engine import memory

    return memory.learn(past)


def level_with(memory: "Memory | None", level: int, seed: int, effort: float) -> Bot:
    from usoneko.games.doubt.bots.network_player import LEVELS, NetworkPlayer

    return NetworkPlayer(LEVELS[level], seed, effort, memory=memory)


def from_weights(path: Path, seed: int, effort: float) -> Bot:
    """Level 5 on a network that someone has trained."""
    from usoneko.games.doubt.bots.network_player import LEVELS, NetworkPlayer
    from usoneko.games.doubt.engine.network.model import Network

    return NetworkPlayer(LEVELS[5], seed, effort, Network.load(path))


def _ismcts(seed: int, effort: float) -> Bot:
    from usoneko.games.doubt.bots.ismcts import Ismcts

    return Ismcts(seed, effort)


def _network(seed: int, effort: float) -> Bot:
    """The first release's network alone, since a yardstick never changes."""
    from usoneko.games.doubt.bots.network_player import BARE, NetworkPlayer
    from usoneko.games.doubt.engine.network.model import FIRST_SHIPPED, shipped

    return NetworkPlayer(BARE, seed, effort, shipped(FIRST_SHIPPED))


YARDSTICKS: Mapping[str, Callable[[int, float], Bot]] = {
    "random": RandomPlay,
    "always-doubt": AlwaysDoubt,
    "king-rush": KingRush,
    "honest": Honest,
    "corner-guard": CornerGuard,
    "first": FirstOpponent,
    "ismcts": _ismcts,
    "network": _network,
}


def warm_up(announce: Callable[[], None]) -> None:
    from usoneko.core.jit import is_compiled
    from usoneko.games.doubt.engine.from_view import standing

    if not is_compiled(Path(__file__).parents[1] / "engine"):
        announce()
    bot, match = level(5, seed=0, effort=0.01), Match.begin(read_options({"pieces": "1123K"}))
    for action in _WARM_UP:
        seat = match.to_act[0]
        bot.act(match.view(seat))
        match = match.apply(seat, action)
    standing(match.view(0))  # a position that was set out by hand takes a kernel of its own
