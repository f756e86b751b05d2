import hashlib

import usoneko
from tests.games.mahjong.deals import IDLE, deal, play
from usoneko.games.mahjong.bots.first_opponent import FirstOpponent


def test_it_declares_riichi_on_the_widest_wait_and_takes_every_win():
    state = deal(["234m456p34s66s", IDLE[0]], "6s 2s")
    assert FirstOpponent().act(state.view(0)) == "riichi 6s"
    assert FirstOpponent().act(play(state, "riichi 6s", "-").view(0)) == "ron"


def test_it_is_frozen():
    """Other players' strength is stated against this one, so a change here would void those figures."""
    digest = hashlib.sha256()
    for players in (2, 3, 4, 5):
        state = usoneko.start("mahjong", players=players, dragons=players == 3, seed=players)
        while state.to_act:
            state = state.apply(state.to_act[0], FirstOpponent().act(state.view(state.to_act[0])))
        digest.update(" ".join(action for _, action in state.steps).encode())
    assert digest.hexdigest()[:16] == "5bad640ea610ac1c"
