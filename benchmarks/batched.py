"""Steps a second of the batched environments, with observations and random legal actions, beside their peers.

taskset -c 0 python benchmarks/batched.py    (it needs the `bench` extra)
"""

import statistics
import time

import jax
import numpy as np
import pgx
from open_spiel.python import rl_environment

from usoneko.lab import batched

ROUNDS, SECONDS = 7, 1.0


def ours(game, count, **options):
    """Only `step` is timed, here and for the peers: choosing the actions is the learner's cost."""
    env, random = batched.env(game, count, **options), np.random.default_rng(1)
    step = env.reset(seed=1)
    while True:
        actions = chosen(step.action_mask, random)
        began = time.perf_counter()
        step = env.step(actions)
        yield count, time.perf_counter() - began


def chosen(mask, random):
    rows, actions = np.nonzero(mask)
    counts = np.bincount(rows, minlength=len(mask))
    return actions[np.cumsum(counts) - counts + random.integers(counts)]


def sparrow_mahjong(count):
    env, random = pgx.make("sparrow_mahjong"), np.random.default_rng(1)
    start, step = jax.jit(jax.vmap(env.init)), jax.jit(jax.vmap(env.step))
    keys = jax.random.split(jax.random.key(1), count)
    while True:
        state = start(keys)  # its restarts are not timed, and steps of finished hands count for it
        while state.terminated.mean() < 0.5:
            actions = jax.numpy.asarray(chosen(np.asarray(state.legal_action_mask), random))
            began = time.perf_counter()
            state = jax.block_until_ready(step(state, actions))
            yield count, time.perf_counter() - began


def breakthrough():
    env, random = rl_environment.Environment("breakthrough"), np.random.default_rng(1)
    step = env.reset()
    while True:
        seen = step.observations
        legal = [0] if step.last() else seen["legal_actions"][seen["current_player"]]
        action = legal[random.integers(len(legal))]
        began = time.perf_counter()
        step = env.step([action])  # it restarts by itself
        yield 1, time.perf_counter() - began


def speed(source):
    steps = spent = 0
    began = time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        count, seconds = next(source)
        steps, spent = steps + count, spent + seconds
    return steps / spent


def main():
    for name, own, peer in (
        ("mahjong against Pgx", ours("mahjong", 1024, one_hand=True), sparrow_mahjong(1024)),
        ("Doubt Chess against rl_environment", ours("doubt", 128), breakthrough()),
    ):
        speed(own), speed(peer)
        rounds = [(speed(own), speed(peer)) for _ in range(ROUNDS)]
        ratios, medians = [a / b for a, b in rounds], map(statistics.median, zip(*rounds, strict=True))
        print(
            f"{name}: {statistics.median(ratios):.2f} times ({min(ratios):.2f}–{max(ratios):.2f});",
            "{:,.0f} and {:,.0f} a second".format(*medians),
        )


if __name__ == "__main__":
    main()
