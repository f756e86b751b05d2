import random

import numpy as np

import usoneko
from tests.games.doubt.engine.matches import played
from usoneko.games.doubt.engine import layout
from usoneko.games.doubt.engine.evaluation import Evaluation
from usoneko.games.doubt.engine.from_view import rebuild
from usoneko.games.doubt.engine.network.model import shipped

# The second player's pieces leave the a-file's corner, while the king on a1 lies its way up it.
OPEN_ROAD = ["setup K112223331", "setup 111222333K", "a1-a4", "a10-b9", "j1-j2", "b9-e6", "j2-j3", "e6-h6"]
OPEN_ROAD += ["i1-i2", "b10-e7", "i2-i3", "e7-h7", "h1-h2", "c10-f7", "h2-h3", "f7-f4", "g1-g2", "d10-g7"]
OPEN_ROAD += ["f1-f2", "e10-f9", "e1-e2", "f9-i9", "d1-d2", "f10-h8", "c1-c2", "g10-h9"]


def evaluation_of(state):
    seat = state.to_act[0]
    return Evaluation(shipped(), rebuild(state.view(seat)), seat)


def test_a_king_with_an_open_road_has_a_proven_win():
    state = played(*OPEN_ROAD, "a4-a7", "f4-g4")
    assert layout.action_name(evaluation_of(state).winning_step()) == "a7-a8"
    for seed in range(12):
        rng, game = random.Random(seed), state
        bot = usoneko.bot("doubt", 5, seed=seed, effort=0)
        while game.to_act:
            seat = game.to_act[0]
            game = game.apply(seat, rng.choice(game.legal(1)) if seat else bot.act(game.view(0)))
        assert game.outcome.winner == 0
        assert game.position.moves <= state.position.moves + 5


def test_a_piece_that_might_reach_the_road_spoils_the_proof():
    assert evaluation_of(played(*OPEN_ROAD, "a4-a7", "h9-e9")).winning_step() is None


def test_the_defender_sees_which_moves_let_the_king_through():
    evaluation = evaluation_of(played(*OPEN_ROAD, "a4-a7"))
    race_loss = dict(
        zip(map(layout.action_name, evaluation.actions.tolist()), evaluation.race_loss, strict=True)
    )
    king = evaluation.belief.chances[evaluation.game["doubtable"], layout.KING]
    assert race_loss["f4-g4"] == np.float32(king) > 0
    assert race_loss["doubt"] == 0
    assert 0 < list(race_loss.values()).count(0) - 1 < len(race_loss) / 4
