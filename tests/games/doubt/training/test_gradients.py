import numpy as np
import pytest

from usoneko.games.doubt.engine.features import ACTION
from usoneko.games.doubt.engine.layout import DOUBT_ACTION
from usoneko.games.doubt.engine.network import SHAPES, VALUE, Network
from usoneko.games.doubt.engine.policy import chances, face_chances
from usoneko.games.doubt.training import gradients
from usoneko.games.doubt.training.rollouts import Hall, Rival, Seating

PRESSURE = gradients.Pressure(advantage_scale=3.0, move_entropy=0.3, doubt_entropy=0.5, usual_doubt=0.1)


def loss(network, chunk):
    """The loss, written plainly. Near the network that played the chunk, nothing is clipped."""
    layers = network(chunk.batch)
    weights = chances(chunk.batch, layers).astype(np.float64)
    total = -(weights[chunk.rows] / chunk.chances * chunk.advantages).sum() * PRESSURE.advantage_scale
    usual = np.array([PRESSURE.usual_doubt, 1 - PRESSURE.usual_doubt])
    shares = gradients.entropy_share(chunk.values) * chunk.judged
    for share, first, stop in zip(shares, chunk.batch.starts, chunk.batch.starts[1:], strict=False):
        if chunk.batch.links[first, ACTION] == DOUBT_ACTION:
            doubt = np.array([weights[first], 1 - weights[first]])
            total += share * PRESSURE.doubt_entropy * (doubt @ np.log(doubt / usual))
            first += 1
        moves = weights[first:stop] / weights[first:stop].sum()
        total += share * PRESSURE.move_entropy * (moves @ np.log(moves))
    errors = (layers.overall_out[:, VALUE] - chunk.targets).astype(np.float64)
    total += gradients.VALUE_WEIGHT / 2 * (errors**2 * chunk.judged).sum()
    guesses = face_chances(chunk.batch.pieces, layers.piece_out).astype(np.float64)
    truths = np.take_along_axis(guesses, chunk.faces[:, : guesses.shape[1], None], axis=2)
    return total - gradients.BELIEF_WEIGHT * np.log(truths[truths > 0]).sum()


@pytest.mark.parametrize("name", [name for name in SHAPES if name != "setup"])
def test_the_gradient_matches_finite_differences(name):
    random = np.random.default_rng(1)
    network = Network.untrained(random)
    for output in ("piece_out", "overall_out"):
        network.weights[output] += random.normal(0, 0.1, SHAPES[output])
    hall = Hall(Rival.SELF, [Seating(10, drops=True), Seating(9)] * 6, 10, 1, random)
    chunk = hall.gather(network, network, network.weights["setup"], 16)[10]
    slope = gradients.gradient(network, chunk, PRESSURE)[0][name]
    step, length = 1e-3, np.linalg.norm(slope)
    moved = []
    for sign in (1, -1):
        other = network.copy()
        other.weights[name] += sign * step * slope / length
        moved.append(loss(other, chunk))
    assert (moved[0] - moved[1]) / (2 * step) == pytest.approx(length, rel=0.03)
