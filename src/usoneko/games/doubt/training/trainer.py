"""One training run. At each step every pool of tables moves, and the network learns from an earlier step."""

import shutil
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from usoneko.games.doubt.engine.layout import NOBODY, Floats, Games
from usoneko.games.doubt.engine.network.model import Network
from usoneko.games.doubt.training import objective
from usoneko.games.doubt.training.curve import FROZEN, QUIRKY, Point
from usoneko.games.doubt.training.objective import Figures, Step
from usoneko.games.doubt.training.pool import DEVICE, LINES_ON_DEVICE, ON_GPU, Pool, tensors_of
from usoneko.games.doubt.training.tables import HORIZON, LEARNS, TABLE
from usoneko.games.doubt.training.variants import CATS, draw_variants

FIRST_BRAKE = 0.2
LEAGUE_POOLS = 6
_STEPS_A_ROUND = 32
_SETUP_RATE = 10  # times the network's
_WORTH_COMPILING = 1_000_000  # decisions
_CAN_COMPILE = ON_GPU or shutil.which("g++") is not None


@dataclass(frozen=True)
class Settings:
    """Pairs give a value at the run's start and at its end."""

    seed: int
    decisions: int
    tables: int  # in each pool
    pools: int = 2  # The threads play one while another is on the device. An update learns from all.
    rate: tuple[float, float] = (1e-3, 4e-5)
    drift: tuple[float, float] = (0.02, 0.008)  # beyond this, the rate is lowered
    move_pull: tuple[float, float] = (0.004, 0.0015)
    doubt_pull: tuple[float, float] = (0.07, 0.05)  # any weaker, and a best response baits more wrong doubts
    averaging: float = 0.04  # the share of the run so far over which the saved weights are averaged
    league: bool = False


def settings_for(
    seed: int, decisions: int, exploiting: bool, rivals: int = 0, league: bool = False
) -> Settings:
    """The settings that `usoneko train` uses. A short run learns from fewer decisions at once."""
    # A CPU's pools are small enough for its cache, so a long run has more of them.
    settings = Settings(seed, decisions, tables=min(max(decisions // 500, 8), 16384 if ON_GPU else 512))
    if league:  # Nothing falls over the run: the average is what settles.
        steady = replace(settings, rate=(4e-4, 4e-4), move_pull=(0.002, 0.002), doubt_pull=(0.04, 0.04))
        return replace(steady, pools=LEAGUE_POOLS + 2, averaging=0.5, league=True)
    if rivals:  # It mends a finished network, whose fine points the usual rate would undo.
        return replace(
            settings, pools=3 * rivals, rate=(3e-4, 4e-5), move_pull=(0.002, 0.0015), doubt_pull=(0.05, 0.05)
        )
    if not exploiting:
        return settings if ON_GPU else replace(settings, pools=min(max(decisions // 4_000_000, 2), 8))
    # A best response has no use for mixing, beyond exploring.
    return replace(
        settings, rate=(1e-3, 2e-4), drift=(0.05, 0.02), move_pull=(0.004, 0.001), doubt_pull=(0.004, 0.001)
    )


class Trainer:
    """Each frozen rival gets a pool of single games on cats. The other pools are self-play with tastes."""

    def __init__(self, settings: Settings, start: Network, rivals: Sequence[Network] = ()) -> None:
        self.settings = settings
        self.weights = tensors_of(start) | {"setup": torch.tensor(start.weights["setup"], requires_grad=True)}
        self.average = {name: values.detach().clone() for name, values in self.weights.items()}
        self._learned = {name: values for name, values in self.weights.items() if name != "setup"}
        self._frozen = [tensors_of(rival) for rival in rivals]
        self._deep = any(network.is_deep for network in (start, *rivals))
        hidden = [values for name, values in self._learned.items() if _is_hidden(name, values)]
        others = [values for name, values in self._learned.items() if not _is_hidden(name, values)]
        self.optimisers = [
            torch.optim.Muon(hidden, weight_decay=0.01, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
            torch.optim.Adam(others, betas=(0.9, 0.99), fused=True),
            torch.optim.Adam([self.weights["setup"]], betas=(0.9, 0.99)),
        ]
        self.brake = FIRST_BRAKE  # the share of the scheduled rate in use
        self.curve: list[Point] = []
        self.rival_scores = np.zeros((len(rivals), 2), np.int64)  # games won and played in the last round
        others_side = [*rivals, *[start] * (settings.pools - len(rivals))]
        self._setups = np.array([[start.weights["setup"], other.weights["setup"]] for other in others_side])
        self._pools: list[Pool] = []
        self._waiting = deque[dict[int, Step]]()  # by step and pool, until their hindsight comes
        self._steps = 0
        self._act, self._loss = objective.act, objective.loss
        if _CAN_COMPILE and settings.decisions >= _WORTH_COMPILING:
            self._act, self._loss = (torch.compile(each, dynamic=False) for each in (self._act, self._loss))
        if ON_GPU:
            torch.set_num_threads(1)  # The cores are busy with the tables.

    @property
    def decisions(self) -> int:
        return self.curve[-1].decisions if self.curve else 0

    @property
    def progress(self) -> float:
        return self.decisions / self.settings.decisions

    def averaged(self) -> Network:
        return _network_of(self.average)

    def latest(self) -> Network:
        return _network_of(self.weights)

    def seat(self, pool: int, rival: Network) -> None:
        """In place of that pool's frozen rival, whose games it takes over."""
        if self._pools:
            self._pools[pool].wait()
        self._frozen[pool], self._setups[pool, 1] = tensors_of(rival), rival.weights["setup"]

    def advance(self) -> Figures:
        """Play and learn for one round."""
        settings, self._pools = self.settings, self._pools or self._open_pools()
        rate = float(np.interp(self.progress, (0, 1), settings.rate))
        for optimiser, factor in zip(self.optimisers, (self.brake, self.brake / 2, _SETUP_RATE), strict=True):
            optimiser.param_groups[0]["lr"] = rate * factor
        pulls = torch.tensor(
            [self._scheduled(settings.move_pull), self._scheduled(settings.doubt_pull)], device=DEVICE
        )
        updates, learned = list[Tensor](), list[Tensor]()
        duels, others = [np.empty(0, TABLE)], [np.empty(0, TABLE)]
        self.rival_scores[:] = 0
        while len(updates) < _STEPS_A_ROUND * len(self._pools):
            earlier = self._waiting.popleft() if len(self._waiting) == HORIZON else {}
            self._waiting.append({})
            for index, pool in enumerate(self._pools):
                step, hindsight, played = pool.observe()
                is_duel = index < len(self._frozen)
                (duels if is_duel else others).append(over := played[played["winner"] != NOBODY])
                if is_duel:
                    self.rival_scores[index] += (over["winner"] != over["learner"]).sum(), len(over)
                # A frozen network takes every other step, and there is nothing to learn from those.
                if is_duel and self._steps % 2:
                    self._play(pool, step, self._frozen[index])
                else:
                    self._play(pool, step, self._learned)
                    self._waiting[-1][index] = step
                if index in earlier and hindsight is not None:
                    loss, figures = self._loss(
                        self._learned, earlier[index], LINES_ON_DEVICE, hindsight, pulls
                    )
                    loss.backward()
                    updates.append(figures)
                    learned.append(hindsight[:, LEARNS].sum())
            self._steps += 1
            if earlier:
                for optimiser in self.optimisers[:2]:
                    optimiser.step()
                    optimiser.zero_grad()
        figures = Figures(*torch.stack(updates).mean(0).tolist())
        self.brake = min(1, self.brake * (1.25 if figures.drift < self._scheduled(settings.drift) else 0.85))
        self._finish_round(
            int(torch.stack(learned).sum()), figures, np.concatenate(duels), np.concatenate(others)
        )
        return figures

    def _scheduled(self, ends: tuple[float, float]) -> float:
        return float(ends[0] * (ends[1] / ends[0]) ** self.progress)

    def _open_pools(self) -> list[Pool]:
        """A resumed run starts new games, from a seed of its own."""
        count, random = self.settings.tables, np.random.default_rng([self.settings.seed, self.decisions])
        self._share_setups()
        duels = [index < len(self._frozen) for index in range(self.settings.pools)]
        return [
            Pool([CATS] * count if duel else draw_variants(count, random), random, setups, duel, self._deep)
            for duel, setups in zip(duels, self._setups, strict=True)
        ]

    def _play(self, pool: Pool, step: Step, weights: dict[str, Tensor]) -> None:
        for by_row in (step.actions, step.links, step.decision, *[step.aims] * self._deep):
            torch._dynamo.maybe_mark_dynamic(by_row, 0)  # or each number of rows would be compiled anew
        with torch.no_grad():
            pool.play(*self._act(weights, step, LINES_ON_DEVICE))

    def _finish_round(self, learned: int, figures: Figures, duels: Games, others: Games) -> None:
        finished, sides = np.concatenate([duels, others]), np.arange(2)
        won = finished["winner"][:, None] == sides
        ours = np.concatenate([duels["learner"][:, None] == sides, others["quirky"] == 0])
        self._learn_setups(
            finished[ours.nonzero()[0]], finished["rows"][ours], 2 * won[ours].astype(np.float32) - 1
        )
        counted, is_duel = ours & ~ours[:, ::-1], np.arange(len(finished))[:, None] < len(duels)
        results = {FROZEN: won[counted & is_duel], QUIRKY: won[counted & ~is_duel]}
        scores = {name: (int(each.sum()), len(each)) for name, each in results.items()}
        self.curve.append(Point(self.decisions + learned, figures.entropy, scores))
        share = min(1, learned / (self.settings.averaging * max(self.decisions, 1)))
        for name, values in self.average.items():
            values.lerp_(self.weights[name].detach(), share)

    def _learn_setups(self, tables: Games, rows: np.ndarray, results: Floats) -> None:
        if len(results) > 1:
            given = [
                torch.tensor(each.astype(np.int64))
                for each in (tables["variant"], rows, tables["size"], results)
            ]
            objective.setup_loss(self.weights["setup"], *given).backward()
            self.optimisers[2].step()
            self.optimisers[2].zero_grad()
            self._share_setups()

    def _share_setups(self) -> None:
        for pool in self._pools:
            pool.wait()  # or the threads' draws would depend on their timing
        self._setups[:, 0] = self._setups[len(self._frozen) :, 1] = self.weights["setup"].detach().numpy()


def _network_of(weights: dict[str, Tensor]) -> Network:
    return Network({name: values.detach().cpu().numpy().copy() for name, values in weights.items()})


def _is_hidden(name: str, values: Tensor) -> bool:
    """Muon suits the matrices between hidden layers, and Adam the first and last."""
    return values.ndim == 2 and name != "piece1" and not name.endswith(("_in", "_out"))
