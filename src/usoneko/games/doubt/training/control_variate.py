"""A control variate for the draw of an action. It lowers the advantages' variance and adds no bias.

Doubts, penalties and captures swing a game at a stroke. Each is given a rough worth, by the true faces.
What was drawn, less what was to be expected, averages zero whatever those worths are.
"""

import numpy as np

from usoneko.core.jit import jit_with
from usoneko.games.doubt.engine.layout import DOUBT, KING, REMOVE, Floats, Games, Ints
from usoneko.games.doubt.engine.network.encoder import Batch
from usoneko.games.doubt.engine.network.features import ACTION, ACTOR, G_EXPOSURE, VICTIM
from usoneko.games.doubt.engine.network.model import INPUT_SCALE

# Fitted by least squares to the changes of value in self-play.
_PIECE, _EXPOSED_KING = 0.2, 0.75


def control_variates(games: Games, which: Ints, batch: Batch, values: Floats, weights: Floats) -> Floats:
    """For each action row, how much better it is than the policy's average, in expected result."""
    exposure = batch.overall[:, G_EXPOSURE] * INPUT_SCALE
    return _variates(games, which, batch.links, batch.starts, values, exposure, weights)


@jit_with(error_model="numpy")
def _variates(
    games: Games, which: Ints, links: Ints, starts: Ints, values: Floats, exposure: Floats, weights: Floats
) -> Floats:
    swings = np.zeros(len(links), np.float32)
    for index in range(len(which)):
        game, value, expected = games[which[index]], values[index], 0.0
        piece = _PIECE * (1 - value * value)
        for row in range(starts[index], starts[index + 1]):
            kind = links[row, ACTION] >> 16
            slot = links[row, ACTOR] if kind in (DOUBT, REMOVE) else links[row, VICTIM]
            if slot < 0:
                continue
            if kind == DOUBT and max(game.face[slot], 1) == game.distance:
                swings[row] = -piece - _EXPOSED_KING * exposure[index] * (1 + value)
            else:
                swings[row] = 1 - value if game.face[slot] == KING else piece * (kind == DOUBT)
            expected += weights[row] * swings[row]
        for row in range(starts[index], starts[index + 1]):
            swings[row] -= expected
    return swings
