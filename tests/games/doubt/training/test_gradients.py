import numpy as np
import pytest

from usoneko.games.doubt.engine.layout import DOUBT_ACTION
from usoneko.games.doubt.engine.network.features import ACTION
from usoneko.games.doubt.engine.network.model import SHAPES, VALUE, Network
from usoneko.games.doubt.engine.network.policy import chances, face_chances
from usoneko.games.doubt.training import gradients
from usoneko.games.doubt.training.rollouts import Collector, MatchRules, Opponent

LOSS_WEIGHTS = gradients.LossWeights(
    advantage_scale=3.0, move_entropy=0.3, doubt_entropy=0.5, usual_doubt=0.1
)


def loss(network, chunk):
    """The loss, written plainly. Near the network that played the chunk, nothing is clipped."""
    layers = network(chunk.batch)
    weights = chances(chunk.batch, layers).astype(np.float64)
    total = -(weights[chunk.rows] / chunk.chances * chunk.advantages).sum() * LOSS_WEIGHTS.advantage_scale
    usual = np.array([LOSS_WEIGHTS.usual_doubt, 1 - LOSS_WEIGHTS.usual_doubt])
    shares = gradients.entropy_share(chunk.values) * chunk.has_target
    for share, first, stop in zip(shares, chunk.batch.starts, chunk.batch.starts[1:], strict=False):
        if chunk.batch.links[first, ACTION] == DOUBT_ACTION:
            doubt = np.array([weights[first], 1 - weights[first]])
            total += share * LOSS_WEIGHTS.doubt_entropy * (doubt @ np.log(doubt / usual))
            first += 1
        moves = weights[first:stop] / weights[first:stop].sum()
        total += share * LOSS_WEIGHTS.move_entropy * (moves @ np.log(moves))
    errors = (layers.overall_out[:, VALUE] - chunk.targets).astype(np.float64)
    total += gradients.VALUE_WEIGHT / 2 * (errors**2 * chunk.has_target).sum()
    guesses = face_chances(chunk.batch.pieces, layers.piece_out).astype(np.float64)
    truths = np.take_along_axis(guesses, chunk.faces[:, : guesses.shape[1], None], axis=2)
    return total - gradients.BELIEF_WEIGHT * np.log(truths[truths > 0]).sum()


@pytest.mark.parametrize("name", [name for name in SHAPES if name != "setup"])
def test_the_gradient_matches_finite_differences(name):
    random = np.random.default_rng(1)
    network = Network.untrained(random)
    for output in ("piece_out", "overall_out"):
        network.weights[output] += random.normal(0, 0.1, SHAPES[output])
    collector = Collector(Opponent.SELF, [MatchRules(10, drops=True), MatchRules(9)] * 6, 10, 1, random)
    chunk = collector.gather(network, network, network.weights["setup"], 16)[10]
    derivative = gradients.gradient(network, chunk, LOSS_WEIGHTS)[0][name]
    step, length = 1e-3, np.linalg.norm(derivative)
    moved = []
    for sign in (1, -1):
        other = network.copy()
        other.weights[name] += sign * step * derivative / length
        moved.append(loss(other, chunk))
    assert (moved[0] - moved[1]) / (2 * step) == pytest.approx(length, rel=0.03)
