"""The coach's view of early doubts, checked by playing the game out to its end.

python -m benchmarks.doubt_early [--level N] [--games N] [--rollouts N]

A player follows the hints against the computer for three turns. Each chance to doubt is then played out
both ways by the network, from the opponent's real faces, so that neither the coach's belief nor its horizon
is trusted.
"""

import argparse
from collections import defaultdict

import numpy as np

import usoneko
from usoneko.core.stats import mean
from usoneko.games.doubt.coach.advice import DOUBT, Advice
from usoneko.games.doubt.engine import rollouts
from usoneko.games.doubt.engine.evaluation import BATCH, encoder_for
from usoneko.games.doubt.engine.layout import FACES, NOBODY, action_named, square_named
from usoneko.games.doubt.engine.network.policy import chances
from usoneko.games.doubt.engine.safeguards import safeguard

TURNS = 3


def played_out(advice, state, count, random):
    """The share of games won after a doubt, and after the best move."""
    evaluation = advice.evaluation
    worlds = evaluation.belief.worlds(count, random)
    for square, piece in state.position.board.items():
        worlds["face"][:, evaluation.game["board"][square_named(str(square))]] = FACES.index(piece.face)
    games = rollouts.branch(worlds, np.array([action_named(DOUBT), action_named(advice.best_move)], np.int32))
    encode, going = encoder_for(int(evaluation.game["size"])), np.ones(len(games), np.bool_)
    while len(active := np.flatnonzero(games["winner"] == NOBODY).astype(np.int32)):
        for start in range(0, len(active), BATCH):
            batch = encode(games, which := active[start : start + BATCH])
            weights = chances(batch, evaluation.network(batch))
            safeguard(games, which, batch.links, batch.starts, weights)
            rows = batch.links, batch.starts, weights
            # Each game has a draw of its own, and the opponent doubts as the network does.
            rollouts.play_on(games, which, going, *rows, random.random(len(games)), evaluation.side, 1.0, 0.0)
    return (games["winner"] == evaluation.side).reshape(2, count).mean(axis=1)


def early_chances(game, level):
    state, me, turns = usoneko.start("doubt", best_of=1), game % 2, 0
    opponent = usoneko.bot("doubt", level, seed=game, effort=0.25)
    while state.to_act and turns < TURNS:
        view = state.view(seat := state.to_act[0])
        if seat != me:
            action = opponent.act(view)
        elif view.phase == "setup":
            action = usoneko.hint(view, seed=game + 1000).action
        else:
            action = (advice := Advice(view)).best
            turns += action != DOUBT
            if advice.doubting and 0 < advice.doubting.lie_chance < 1:
                yield advice, state
        state = state.apply(seat, action)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", type=int, default=5)
    parser.add_argument("--games", type=int, default=120)
    parser.add_argument("--rollouts", type=int, default=32)
    args, gains, doubted = parser.parse_args(), defaultdict(list), 0
    for game in range(args.games):
        random, found = np.random.default_rng(game), defaultdict(list)
        for advice, state in early_chances(game, args.level):
            after_doubt, after_move = played_out(advice, state, args.rollouts, random)
            found[advice.doubting.stance].append(after_doubt - after_move)
        doubted += "doubt" in found
        for stance, each in found.items():
            gains[stance].append((sum(each), len(each)))
    print(f"games with a doubt advised in the first {TURNS} turns: {doubted} of {args.games}")
    for stance, groups in sorted(gains.items()):
        gain, count = mean(groups, least=-1), sum(count for _, count in groups)
        interval = f"{gain.low:+.1%} to {gain.high:+.1%}" if len(groups) > 1 else "no interval"
        print(f"{stance}: {count} chances; a doubt gains {gain.value:+.1%} ({interval})")


if __name__ == "__main__":
    main()
