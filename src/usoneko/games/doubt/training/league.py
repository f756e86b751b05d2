"""A league: fresh best responses are trained as the run goes, and join the rivals that the network plays.

The network chases each new response and opens another hole as it does, so its latest weights stay easy to
exploit. Their average over the run is far less so, as in fictitious play.
"""

from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from usoneko.games.doubt.engine.network.model import Network
from usoneko.games.doubt.training.trainer import LEAGUE_POOLS, Trainer, settings_for

_GENERATION = 1_000_000  # the decisions of a response, and of the network between two
_FEWEST_GENERATIONS = 3
_UNTRIED = (16.0, 20.0)  # the games won and played that a member starts with
_FADING = 0.998  # of a member's record, with each game


class League:
    def __init__(self, folder: Path, trainer: Trainer, founders: Sequence[Network] = ()) -> None:
        """Responses are kept in the folder, and a resumed run takes them up again."""
        self._folder, self._trainer, self._founders = folder, trainer, len(founders)
        self._members = list(founders)
        while (path := self._next_path()).exists():
            self._members.append(Network.load(path))
        self._records = np.tile(_UNTRIED, (len(self._members), 1))
        self._seated = deque[tuple[int, int]](
            maxlen=LEAGUE_POOLS
        )  # pool and member, the longest seated first
        self._random = np.random.default_rng([trainer.settings.seed, trainer.decisions])
        self._generation = min(_GENERATION, -(-trainer.settings.decisions // _FEWEST_GENERATIONS))

    def prepare_round(self, report: Callable[[Trainer], None]) -> None:
        """Seat a new response if one is due, and otherwise a member, by how often it still wins."""
        for pool, member in self._seated:
            won, played = self._trainer.rival_scores[pool]
            self._records[member] = self._records[member] * _FADING**played + (won, played)
        if self._responses * self._generation <= self._trainer.decisions:
            self._respond(report)
            self._seat(len(self._members) - 1)
            self._seat(len(self._members) - 1)
        elif len(self._trainer.curve) % 2:  # Every round would cut too many games short.
            self._seat(self._draw())
        while len(self._seated) < LEAGUE_POOLS:
            self._seat(self._draw())

    @property
    def _responses(self) -> int:
        return len(self._members) - self._founders

    def _next_path(self) -> Path:
        return self._folder / f"response-{self._responses + 1}.npz"

    def _respond(self, report: Callable[[Trainer], None]) -> None:
        """In turn to the latest weights, which keeps them moving, and to the average, which is the result."""
        victim = self._trainer.averaged() if self._responses % 2 else self._trainer.latest()
        settings = settings_for(int(self._random.integers(2**31)), self._generation, exploiting=True)
        exploiter = Trainer(settings, victim, [victim] * settings.pools)
        while exploiter.progress < 1:
            exploiter.advance()
            report(exploiter)
        (response := exploiter.averaged()).save(self._next_path())
        self._members.append(response)
        self._records = np.vstack([self._records, _UNTRIED])

    def _draw(self) -> int:
        weights = (self._records[:, 0] / self._records[:, 1]) ** 2
        return int(self._random.choice(len(weights), p=weights / weights.sum()))

    def _seat(self, member: int) -> None:
        pool = self._seated[0][0] if len(self._seated) == LEAGUE_POOLS else len(self._seated)
        self._seated.append((pool, member))
        self._trainer.seat(pool, self._members[member])
