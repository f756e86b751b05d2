"""OpenSpiel's ISMCTS chooses the first move in both games. Needs the `openspiel` extra."""

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

import usoneko.lab.openspiel  # noqa: F401  (registers the games)

rng = np.random.RandomState(1)
for name, preparation in (("usoneko_doubt_v0(pieces=1223K)", 10), ("usoneko_mahjong_v0(players=2)", 100)):
    game = pyspiel.load_game(name)
    state = game.new_initial_state()
    for _ in range(preparation):  # five pieces each, or the 100 cards of the wall
        state.apply_action(rng.choice(state.legal_actions()))
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2.0, 20, random_state=rng)
    print(state)
    print("ISMCTS plays", state.action_to_string(bot.step(state)))
