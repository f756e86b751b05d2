import pytest

import usoneko
from tests.helpers import vectors


def set_up(case):
    options = {name: case[name] for name in ("edition", "pieces", "drops", "orthogonal")}
    state = usoneko.start("doubt", best_of=1, **options)
    for seat, faces in enumerate(case["setups"]):
        state = state.apply(seat, f"setup {faces}")
    return state


@pytest.mark.parametrize("case", vectors("doubt_games"))
def test_game(case):
    state = set_up(case)
    for action, count in zip(case["actions"], case["legal_counts"], strict=True):
        (seat,) = state.to_act
        legal = [str(each) for each in state.legal(seat)]
        assert len(set(legal)) == len(legal) == count
        assert action in legal
        state = state.apply(seat, action)
    assert (state.outcome.winner, state.outcome.reason) == (case["winner"], case["reason"])


def perft(state, depth):
    if not state.to_act:
        return 0
    (seat,) = state.to_act
    legal = state.legal(seat)
    return len(legal) if depth == 1 else sum(perft(state.apply(seat, action), depth - 1) for action in legal)


@pytest.mark.parametrize("depth", [1, 2, pytest.param(3, marks=pytest.mark.slow)])
@pytest.mark.parametrize("case", vectors("doubt_perft"))
def test_perft(case, depth):
    state = set_up(case)
    for action in case["actions"]:
        state = state.apply(state.to_act[0], action)
    assert perft(state, depth) == case["perft"][depth - 1]
