"""How well the belief is calibrated, on games that training never saw.

python benchmarks/doubt_belief.py [--games N]
"""

import argparse

import numpy as np

import usoneko
from usoneko.games.doubt.coach.advice import OPEN_MIND
from usoneko.games.doubt.engine.belief import Belief
from usoneko.games.doubt.engine.evaluation import Evaluation
from usoneko.games.doubt.engine.from_view import rebuild
from usoneko.games.doubt.engine.layout import FACES, KING, square_named
from usoneko.games.doubt.engine.network.model import shipped
from usoneko.games.doubt.rules.options import RANGES
from usoneko.lab.players import Player

OPPONENTS = ("network", "3", "2", "first", "honest", "random")
EDGES = np.array([0, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 1.01])
DECISIONS_KEPT = 40  # of each game, so that a few long ones do not make up the sample


def observe(state, seat, rows):
    """Add what the seat believes now, each figure beside the truth."""
    evaluation = Evaluation(shipped(), rebuild(state.view(seat)), seat)
    coach = Evaluation(shipped(), evaluation.rebuilt, seat, open_mind=OPEN_MIND).belief.chances
    even = Belief(evaluation.rebuilt, seat).chances
    for square, piece in state.position.board.items():
        if piece.seat != seat and not piece.shown:
            slot, face = evaluation.game["board"][square_named(str(square))], FACES.index(piece.face)
            chances = evaluation.belief.chances[slot]
            rows["face"] += [(chances[other], other == face) for other in range(4)]
            rows["king"].append((chances[KING], face == KING))
            rows["loss"].append(-np.log([chances[face], coach[slot, face], even[slot, face]]))
    last = state.position.last
    if evaluation.can_doubt and not (piece := state.position.board[last.target]).shown:
        rows["lie"].append((evaluation.lie_chance, RANGES[piece.face] != last.distance))


def gather(opponent, games):
    rows = {"face": [], "king": [], "lie": [], "loss": []}
    for game in range(games):
        seat, edition = game % 2, ("cats", "classic")[game // 2 % 2]
        state = usoneko.start(
            "doubt", edition=edition, drops=game % 5 == 0, orthogonal=game % 7 == 0, best_of=1
        )
        bots = {seat: Player("network").make("doubt", game), 1 - seat: Player(opponent).make("doubt", game)}
        while state.to_act and state.position.moves < 2 * DECISIONS_KEPT:
            actor = state.to_act[0]
            if actor == seat and state.position.moves:
                observe(state, seat, rows)
            state = state.apply(actor, bots[actor].act(state.view(actor)))
    return {name: np.array(pairs, float) for name, pairs in rows.items()}


def bins(pairs):
    which = np.digitize(pairs[:, 0], EDGES)
    return [(int((which == index).sum()), *pairs[which == index].mean(axis=0)) for index in np.unique(which)]


def calibration_error(pairs):
    return sum(count * abs(said - found) for count, said, found in bins(pairs)) / len(pairs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    found = {opponent: gather(opponent, games) for opponent in OPPONENTS}
    found["all"] = {name: np.vstack([rows[name] for rows in found.values()]) for name in found["network"]}
    print("| opponent | faces | king | lie | log loss | the coach's | by counts alone |")
    print("|---" * 7 + "|")
    for opponent, rows in found.items():
        errors = [f"{calibration_error(rows[name]):.1%}" for name in ("face", "king", "lie")]
        print(
            "|", " | ".join([opponent, *errors, *(f"{loss:.3f}" for loss in rows["loss"].mean(axis=0))]), "|"
        )
    for name in ("face", "lie"):
        print(
            f"{name}, said and found:",
            *(f"{said:.0%} {true:.0%};" for _, said, true in bins(found["all"][name])),
        )


if __name__ == "__main__":
    main()
