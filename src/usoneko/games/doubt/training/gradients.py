"""The loss and its gradient, written out by hand: the network is small, and its batches are ragged.

The loss is PPO's clipped objective, less bonuses for entropy (for a doubt, relative to a usual chance), plus
the value's squared error and the belief's cross-entropy. A test checks it against finite differences.
"""

import math
from typing import NamedTuple

import numpy as np

from usoneko.core.jit import jit_with
from usoneko.games.doubt.engine.layout import DOUBT_ACTION, Bytes, Floats, Ints
from usoneko.games.doubt.engine.network.encoder import Batch
from usoneko.games.doubt.engine.network.features import ACTION, ACTOR, ONE, POOLS, THREATENED, VICTIM
from usoneko.games.doubt.engine.network.model import (
    AS_THREATENED,
    AS_VICTIM,
    BLOCK,
    DOUBT_ODDS,
    FACE_ODDS,
    INPUT_SCALE,
    PIECE_BIAS,
    PIECE_WIDTH,
    VALUE,
    Layers,
    Network,
    product,
)
from usoneko.games.doubt.engine.network.policy import chances, face_chances
from usoneko.games.doubt.training.rollouts import Chunk

CLIP = 0.2
VALUE_WEIGHT, BELIEF_WEIGHT = 2.0, 0.1
_fast = jit_with(fastmath=True, error_model="numpy")


class LossWeights(NamedTuple):
    """Entropy bonuses are in units of the advantages' spread."""

    advantage_scale: float
    move_entropy: float
    doubt_entropy: float
    usual_doubt: float = 0.5  # the chance of a doubt that its bonus pulls towards


def entropy_share(values: Floats) -> Floats:
    """Where a game is all but decided the advantages are tiny, and a full bonus would drown them."""
    return 1 - np.float32(0.85) * values * values


@_fast
def _policy_gradient(
    actions: Bytes,
    links: Ints,
    starts: Ints,
    weights: Floats,
    rows: Ints,
    advantages: Floats,
    move_entropy: Floats,
    doubt_entropy: Floats,
    usual_odds: float,
    by_piece: Floats,
    by_overall: Floats,
) -> float:
    """Add the policy's part of the gradient by the outputs. Returns the moves' total entropy."""
    logs = np.empty(len(weights), np.float32)
    total = 0.0
    for index in range(len(rows)):
        first, stop, advantage = starts[index], starts[index + 1], advantages[index]
        doubted = False
        if links[first, ACTION] == DOUBT_ACTION:
            doubted, doubt = rows[index] == first, min(max(weights[first], 1e-6), 1 - 1e-6)
            first += 1
            if first == stop:
                continue
            by_overall[index, DOUBT_ODDS] = -advantage * (doubted - doubt)
            by_overall[index, DOUBT_ODDS] += (
                doubt_entropy[index] * doubt * (1 - doubt) * math.log(doubt / (1 - doubt) / usual_odds)
            )
        scale, entropy = np.float32(1) / weights[first:stop].sum(), np.float32(0)
        for row in range(first, stop):
            logs[row] = math.log(weights[row] * scale + np.float32(1e-20))
        # A loop of its own: beside a store, the order of this sum would depend on where the arrays lie.
        for row in range(first, stop):
            entropy -= weights[row] * scale * logs[row]
        total += float(entropy)
        for row in range(first, stop):
            chance = weights[row] * scale
            if chance < 1e-5 and row != rows[index]:
                continue
            gradient = move_entropy[index] * chance * (logs[row] + entropy)
            if not doubted:
                gradient -= advantage * (np.float32(row == rows[index]) - chance)
            if links[row, VICTIM] >= 0:
                by_piece[index, links[row, VICTIM], AS_VICTIM] += gradient
            if links[row, THREATENED] >= 0:
                by_piece[index, links[row, THREATENED], AS_THREATENED] += gradient
            actor, step = links[row, ACTOR], np.float32(gradient / ONE)
            for feature in range(actions.shape[1]):
                by_piece[index, actor, feature] += step * np.float32(actions[row, feature])
    return total


@_fast
def _belief_gradient(guesses: Floats, faces: Bytes, by_piece: Floats) -> None:
    for index in range(guesses.shape[0]):
        for slot in range(guesses.shape[1]):
            if guesses[index, slot, 0] > 0:
                for face in range(4):
                    error = guesses[index, slot, face] - (faces[index, slot] == face)
                    by_piece[index, slot, FACE_ODDS + face] = BELIEF_WEIGHT * error


@_fast
def _through_pieces(gradients: Floats, pools: Floats, by_pooled: Floats, active: Floats) -> Floats:
    """Add what flows back through the pools, apply the rectifier, and return the sum over slots."""
    count, _, slots = pools.shape
    sums = np.zeros((count, PIECE_WIDTH), np.float32)
    for index in range(count):
        for slot in range(slots):
            row = index * slots + slot
            for pool in range(POOLS):
                share = pools[index, pool, slot]
                if share != 0:
                    for unit in range(gradients.shape[1]):
                        gradients[row, unit] += share * by_pooled[index, pool * PIECE_WIDTH + unit]
            for unit in range(gradients.shape[1]):
                gradients[row, unit] *= np.float32(active[row, unit] > 0)
                sums[index, unit] += gradients[row, unit]
    return sums


def _outer_sum(left: Floats, right: Floats) -> Floats:
    """left.T @ right, in blocks for the same reason as `product`."""
    whole = len(left) - len(left) % BLOCK
    lefts = left[:whole].reshape(-1, BLOCK, left.shape[1]).transpose(0, 2, 1)
    total: Floats = (lefts @ right[:whole].reshape(-1, BLOCK, right.shape[1])).sum(axis=0)
    return total + left[whole:].T @ right[whole:]


def _backward(
    network: Network, batch: Batch, layers: Layers, by_piece: Floats, by_overall: Floats
) -> dict[str, Floats]:
    weights, gradients = network.weights, {}
    gradients[PIECE_BIAS] = by_piece.sum(axis=0).sum(axis=0)
    by_piece = by_piece.reshape(len(layers.pieces2), -1)
    gradients["piece_out"] = _outer_sum(layers.pieces2, by_piece)
    gradients["overall_out"] = layers.context2.T @ by_overall
    by_context2 = (by_overall @ weights["overall_out"].T) * (layers.context2 > 0)
    gradients["context2"] = layers.pooled2.T @ by_context2
    by_pooled2 = by_context2 @ weights["context2"].T
    by_pieces2 = product(by_piece, weights["piece_out"].T.copy())
    by_spread = _through_pieces(by_pieces2, batch.pools, by_pooled2, layers.pieces2)
    gradients["piece2"] = _outer_sum(layers.pieces1, by_pieces2)
    gradients["spread"] = layers.context1.T @ by_spread
    by_context1 = by_pooled2[:, POOLS * PIECE_WIDTH :] + by_spread @ weights["spread"].T
    by_context1 *= layers.context1 > 0
    gradients["context1"] = layers.pooled1.T @ by_context1
    by_pieces1 = product(by_pieces2, weights["piece2"].T.copy())
    _through_pieces(by_pieces1, batch.pools, by_context1 @ weights["context1"].T, layers.pieces1)
    inputs = batch.pieces.reshape(len(by_piece), -1).astype(np.float32)
    gradients["piece1"] = _outer_sum(inputs, by_pieces1) * INPUT_SCALE
    return gradients


def gradient(network: Network, chunk: Chunk, loss_weights: LossWeights) -> tuple[dict[str, Floats], float]:
    """The gradient of the loss summed over a chunk, and the total entropy of its moves."""
    batch = chunk.batch
    layers = network(batch)
    weights = chances(batch, layers)
    ratios = weights[chunk.rows] / chunk.chances
    clipped = np.where(chunk.advantages > 0, ratios > 1 + CLIP, ratios < 1 - CLIP)
    advantages = (
        ~clipped * np.minimum(ratios, 3) * chunk.advantages * np.float32(loss_weights.advantage_scale)
    )
    share = entropy_share(chunk.values) * chunk.has_target
    by_piece, by_overall = np.zeros_like(layers.piece_out), np.zeros_like(layers.overall_out)
    entropy = _policy_gradient(
        batch.actions,
        batch.links,
        batch.starts,
        weights,
        chunk.rows,
        advantages,
        share * np.float32(loss_weights.move_entropy),
        share * np.float32(loss_weights.doubt_entropy),
        loss_weights.usual_doubt / (1 - loss_weights.usual_doubt),
        by_piece,
        by_overall,
    )
    by_overall[:, VALUE] = VALUE_WEIGHT * (layers.overall_out[:, VALUE] - chunk.targets) * chunk.has_target
    _belief_gradient(face_chances(batch.pieces, layers.piece_out), chunk.faces, by_piece)
    return _backward(network, batch, layers, by_piece, by_overall), entropy
