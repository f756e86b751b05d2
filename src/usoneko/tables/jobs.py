"""The functions that tables ask their `Compute` to run."""

from collections.abc import Callable, Sequence

from usoneko.core.game import Step, View
from usoneko.core.text import Json
from usoneko.games import registry
from usoneko.tables.config import TableConfig


def bot_turn(game: str, level: int, seed: int, view: View) -> str:
    return str(registry.bots(game).level(level, seed, 1.0).act(view))


def hint(game: str, view: View) -> Json:
    return registry.advisor(game).hint(view).to_data()


def review(config: TableConfig, steps: Sequence[Step], seat: int, progress: Callable[[float], None]) -> Json:
    state = config.start()
    for step in steps:
        state = state.apply(*step)
    return registry.advisor(config.game).review(state, seat, progress)
