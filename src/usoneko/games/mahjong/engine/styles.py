"""How the levels that use the engine play. Importing this module imports no Numba."""

from typing import NamedTuple


class Reach(NamedTuple):
    """How much to search."""

    depth: int  # the highest shanten that is searched; further out, useful cards decide
    back: int = 0  # hands below this shanten also try the discards that set them back
    swaps: int = 0  # and those below this, swapping a card for a better shape
    nodes: int = 1 << 15  # a power of two; a search that needs more is narrowed


class Style(NamedTuple):
    reach: Reach
    stays_quiet: bool = False  # may be ready without declaring riichi
    reads: bool = False  # judges from the discards which cards are risky, and which are still in the wall
    for_rank: bool = False

    # stakes.JUDGEMENT says what each means; benchmarks/mahjong_tune.py compares other values.
    care: float = 1.0
    foresight: float = 0.6
    fold_decay: float = 0.5
    ready_rate: float = 0.15
    tsumo_rate: float = 0.085
    ron_rate: float = 0.075
    habit: float = 0.5
    quiet_luck: float = 1.15
    riichi_luck: float = 1.05
    flexibility: float = 0.1

    def at(self, effort: float) -> "Style":
        """Each step of depth costs several times the last, so it takes a factor of four in effort."""
        steps = sum(effort >= least for least in (1 / 16, 1 / 4, 1, 4)) - 3
        depth, back, swaps, _ = self.reach
        return self._replace(reach=Reach(max(1, depth + min(steps + 1, 0)), back + steps, swaps + steps))


STYLES = {
    3: Style(Reach(2), care=0.1, foresight=0),
    4: Style(Reach(2)),
    5: Style(Reach(3, 2, 2), stays_quiet=True, reads=True, for_rank=True),
}
COACH = STYLES[5]._replace(reach=Reach(5, 4, 2))
