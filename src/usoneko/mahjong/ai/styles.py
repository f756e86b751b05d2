"""How the levels that use the engine play. Importing this module imports no Numba."""

from typing import NamedTuple


class Style(NamedTuple):
    depth: int  # the highest shanten that is searched; further out, useful cards decide
    slack: int  # hands nearer than this shanten also try stepping back, and swapping cards for a better shape
    defends: bool = False
    stays_quiet: bool = False  # may be ready without declaring riichi
    reads: bool = False  # judges from the discards which cards are risky, and which are still in the wall
    for_rank: bool = False

    # Tuned on repeated walls by benchmarks/mahjong_tune.py; stakes.JUDGEMENT says what each means.
    care: float = 1.0
    foresight: float = 0.6
    fold_decay: float = 0.5
    ready_rate: float = 0.15
    tsumo_rate: float = 0.085
    ron_rate: float = 0.075
    habit: float = 0.5
    quiet_luck: float = 1.0
    riichi_luck: float = 0.9

    def at(self, effort: float) -> "Style":
        """Each step of depth costs several times the last, so it takes a factor of four in effort."""
        steps = sum(effort >= least for least in (1 / 16, 1 / 4, 1, 4)) - 3
        return self._replace(depth=max(1, self.depth + min(steps + 1, 0)), slack=max(0, self.slack + steps))


STYLES = {
    3: Style(depth=2, slack=0),
    4: Style(depth=2, slack=0, defends=True),
    5: Style(depth=3, slack=2, defends=True, stays_quiet=True, reads=True, for_rank=True),
}
