"""The second stage of training, which makes a network harder to exploit.

The first stage teaches it that whoever plays oddly is weak and honest, and a best response soon learns to
look the part. A fixed opponent only moves that hole, as the network learns its looks in turn. So every
opponent here is the network itself: plain, perturbed, or opening the game in a scripted style.
"""

from dataclasses import replace

from usoneko.games.doubt.engine.layout import MAX_SIZE
from usoneko.games.doubt.engine.network.model import Network
from usoneko.games.doubt.training.matches import CUSTOM
from usoneko.games.doubt.training.rollouts import Collector, MatchRules, Opponent
from usoneko.games.doubt.training.trainer import CATS, CLASSIC, EDITIONS, Settings, Trainer, match_rules


def hardening_settings(first_stage: Settings) -> Settings:
    """Doubts are pulled hard towards a usual rate. Left free, they swing to never or always by looks."""
    return replace(
        first_stage,
        rate=(1.2e-3, 8e-5),
        move_entropy=(0.035, 0.012),
        doubt_entropy=(0.3, 0.25),
        usual_doubt=0.06,
        averaging=0.15,
    )


class Hardening(Trainer):
    def __init__(self, settings: Settings, start: Network) -> None:
        super().__init__(settings, start)
        games, random = settings.games, self.random
        cats, editions = [MatchRules(CATS)] * games, match_rules(games, EDITIONS)
        mixed = match_rules(games, (CATS, CLASSIC, CUSTOM))
        self.collectors = [
            Collector(opponent, seats, largest, 3, random)
            for opponent in (Opponent.SELF, Opponent.PERTURBED)
            for seats, largest in ((cats, CATS), (cats, CATS), (editions, CATS), (mixed, MAX_SIZE))
        ]
        self.collectors.append(Collector(Opponent.DISGUISED, editions, CATS, 3, random))
        for collector in self.collectors:
            collector.reduces_variance = True
