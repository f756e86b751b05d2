"""The hand-written gradient beside the same loss under JAX, on the same chunks of real play and one core.

OPENBLAS_NUM_THREADS=1 taskset -c 0 python benchmarks/doubt_framework.py    (it needs the `bench` extra)

JAX compiles for fixed shapes, so each chunk is padded to a few sizes. Only its compiled call is timed.
"""

import statistics
import time

import jax
import jax.numpy as jnp
import numpy as np

from usoneko.games.doubt.engine.network import model
from usoneko.games.doubt.engine.network.features import ACTION, ACTOR, ONE, THREATENED, VICTIM
from usoneko.games.doubt.training.gradients import LossWeights, gradient
from usoneko.games.doubt.training.rollouts import Collector, MatchRules, Opponent
from usoneko.games.doubt.training.trainer import CATS, Settings, Trainer

ROW_STEP = 2048
DOUBT = 1 << 16


def loss(weights, pieces, pools, overall, actions, links, decisions, rows, advantages, targets, faces):
    count, first = len(pieces), jax.nn.relu(pieces.astype("float32") / ONE @ weights["piece1"])
    context = jax.nn.relu(
        jnp.hstack([(pools @ first).reshape(count, -1), overall / ONE]) @ weights["context1"]
    )
    second = jax.nn.relu(first @ weights["piece2"] + (context @ weights["spread"])[:, None])
    context = jax.nn.relu(jnp.hstack([(pools @ second).reshape(count, -1), context]) @ weights["context2"])
    out, whole = second @ weights["piece_out"] + weights[model.PIECE_BIAS], context @ weights["overall_out"]
    scores = (out[decisions, links[:, ACTOR], : model.AS_VICTIM] * actions).sum(1) / ONE
    for link, column in ((VICTIM, model.AS_VICTIM), (THREATENED, model.AS_THREATENED)):
        scores += jnp.where(links[:, link] >= 0, out[decisions, links[:, link], column], 0)
    scores = jnp.where(links[:, ACTION] == DOUBT, -30, scores)
    logs = scores - jnp.log(jax.ops.segment_sum(jnp.exp(scores), decisions, count))[decisions]
    doubt = jax.nn.log_sigmoid(whole[:, model.DOUBT_ODDS])
    chosen = jnp.where(links[rows, ACTION] == DOUBT, doubt, logs[rows])
    guesses = jnp.take_along_axis(jax.nn.log_softmax(out[..., model.FACE_ODDS :]), faces[..., None], 2)
    entropy, errors = -(jnp.exp(logs) * logs).sum(), whole[:, model.VALUE] - targets
    return -(chosen * advantages).sum() - 0.03 * entropy + (errors**2).sum() - 0.1 * guesses.sum()


def padded(chunk):
    batch = chunk.batch
    decisions, spare = np.arange(len(chunk.rows)).repeat(np.diff(batch.starts)), -len(batch.links) % ROW_STEP
    ragged = [
        np.pad(each, [(0, spare)] + [(0, 0)] * (each.ndim - 1))
        for each in (batch.actions, batch.links, decisions)
    ]
    faces = chunk.faces[:, : batch.pieces.shape[1]].astype(np.int32)
    return jax.device_put(
        [
            batch.pieces,
            batch.pools,
            batch.overall,
            *ragged,
            chunk.rows,
            chunk.advantages,
            chunk.targets,
            faces,
        ]
    )


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def main():
    network, by_jax = model.shipped(), jax.jit(jax.grad(loss))
    collector = Collector(Opponent.SELF, [MatchRules(CATS)] * 128, CATS, 1, np.random.default_rng(1))
    chunks = collector.gather(network, network, network.weights["setup"], 60)
    weights, inputs = jax.device_put(network.weights), [*map(padded, chunks)]
    by_hand = lambda: [gradient(network, chunk, LossWeights(1, 0.03, 0.1)) for chunk in chunks]  # noqa: E731
    framework = lambda: jax.block_until_ready([by_jax(weights, *each) for each in inputs])  # noqa: E731
    trainer = Trainer(Settings(), network)
    by_hand(), framework(), trainer.advance()
    rounds = [(seconds(by_hand), seconds(framework)) for _ in range(7)]
    before = trainer.decisions
    in_all = (
        seconds(trainer.advance) / (trainer.decisions - before) * sum(len(chunk.rows) for chunk in chunks)
    )
    for name, ratios in (
        ("the gradient alone", [own / theirs for own, theirs in rounds]),
        ("a whole round of training", [in_all / (in_all - own + theirs) for own, theirs in rounds]),
    ):
        print(
            f"{name}: JAX keeps {statistics.median(ratios):.0%} ({min(ratios):.0%}–{max(ratios):.0%}) of "
            f"the speed"
        )


if __name__ == "__main__":
    main()
