"""The second stage of training: a network meets rivals that are out to exploit it.

Self-play and scripts leave tells, which a best response finds within a million decisions. So an
exploiter is trained alongside, and begun afresh every so often, and the network plays all of them.
Some rivals also peek at its lies, which teaches it to stop lying to someone who keeps catching it.
"""

from dataclasses import replace

import numpy as np

from usoneko.doubt.ai.layout import MAX_SIZE
from usoneko.doubt.ai.network import Network
from usoneko.doubt.ai.sparring import CUSTOM
from usoneko.lab.training.hall import Chunk, Hall, Rival
from usoneko.lab.training.trainer import CATS, EDITIONS, Settings, Trainer, seatings

_EXPLOITERS = 6
_KEENEST_EYE = 0.8  # the largest share of lies that a peeking rival catches


def hardening_settings(first_stage: Settings) -> Settings:
    return replace(
        first_stage, rate=(8e-4, 2e-4), move_entropy=(0.035, 0.025), doubt_entropy=(0.1, 0.1), averaging=0.15
    )


class Hardening(Trainer):
    """`past` holds the starting network, then the exploiters that have had their turn."""

    def __init__(self, settings: Settings, start: Network) -> None:
        super().__init__(settings, start)
        games, random = settings.games, self.random
        editions, mixed = seatings(games, EDITIONS), seatings(games, (*EDITIONS, CUSTOM))
        rivals = [Rival.FROZEN] * 5 + [Rival.SELF] * 2 + [Rival.STYLES]
        self.halls = [Hall(rival, editions, CATS, 3, random) for rival in rivals]
        self.halls += [Hall(rival, mixed, MAX_SIZE, 3, random) for rival in (Rival.SELF, Rival.STYLES)]
        for hall in (self.halls[4], self.halls[7]):
            hall.eyes = np.linspace(0, _KEENEST_EYE, games)
        hunting = replace(
            settings,
            seed=settings.seed + 1,
            rate=(1e-3, 1e-3),
            move_entropy=(0.025, 0.025),
            doubt_entropy=(0.03, 0.03),
        )
        self.exploiter = self.partner = Trainer(hunting, start)
        self.exploiter.halls = [Hall(Rival.FROZEN, editions, CATS, 1, random) for _ in range(4)]
        self.exploiter.past = [self.network]

    def advance(self) -> None:
        self.exploiter.advance()
        super().advance()
        if self.decisions * _EXPLOITERS >= len(self.past) * self.settings.decisions:
            self.past.append(self.exploiter.network.copy())
            for name, values in self.exploiter.network.weights.items():
                values[...] = self.network.weights[name]

    def _gather(self, hall: Hall) -> list[Chunk]:
        if hall.rival != Rival.FROZEN:
            return super()._gather(hall)
        if hall.eyes is not None:
            frozen = self.average
        elif hall in self.halls[:2] or len(self.past) == 1:
            frozen = self.exploiter.network
        else:
            frozen = self.past[self.random.integers(1, len(self.past))]
        return hall.gather(self.network, frozen, frozen.weights["setup"], self.settings.steps)
