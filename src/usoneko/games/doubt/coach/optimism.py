"""Turns the network's expected results into those between equals, which are the ones to quote.

The network has trained against weaker and odder players too, so both seats of an even game think that they
are ahead until they have seen each other play.
"""

from functools import lru_cache

from usoneko.games.doubt.bots.network_player import BARE, NetworkPlayer
from usoneko.games.doubt.engine.deals import Doubles
from usoneko.games.doubt.engine.evaluation import Evaluation
from usoneko.games.doubt.engine.from_view import rebuild
from usoneko.games.doubt.engine.layout import CHANCES
from usoneko.games.doubt.engine.network.model import shipped
from usoneko.games.doubt.rules.match import Match
from usoneko.games.doubt.rules.options import Options

_OPENINGS = 8
_HALVED_AFTER = 20  # moves of the match, fitted to self-play


def between_equals(evaluation: Evaluation, results: Doubles) -> Doubles:
    """A shift of the log-odds, so a certain win or loss stays certain."""
    seen = int(evaluation.game["habits"][:, CHANCES].sum())
    optimism = _at_the_start(evaluation.rebuilt.options) / (1 + seen / _HALVED_AFTER)
    return (results - optimism) / (1 - results * optimism)


@lru_cache(maxsize=64)
def _at_the_start(options: Options) -> float:
    """The mean of both seats' first values, which is 0 for a network that expects its equal."""
    values = []
    for seed in range(_OPENINGS):
        match, player = Match.begin(options), NetworkPlayer(BARE, seed, 0)
        for seat in (0, 1):
            match = match.apply(seat, player.act(match.view(seat)))
        first = match.view(0)
        second = match.apply(0, player.act(first)).view(1)
        values += [
            Evaluation(shipped(), rebuild(view), seat).value for seat, view in enumerate((first, second))
        ]
    return sum(values) / len(values)
