"""The library's contract, held by every game."""

import json
import pickle
import re
import subprocess
import sys

import numpy as np
import pytest

import usoneko
from tests.helpers import ROOT, random_play
from usoneko.core.views import to_data

MATCHES = [
    ("doubt", {}),
    ("doubt", {"edition": "classic", "drops": True, "orthogonal": True, "best_of": 1}),
    ("mahjong", {"players": 2, "rounds": 2}),
    ("mahjong", {"players": 5, "dragons": True, "house_rules": "first-steps"}),
]


@pytest.mark.parametrize(("game", "options"), MATCHES, ids=str)
def test_random_play_keeps_the_contract(game, options):
    told = {}
    for state in random_play(usoneko.start(game, seed=3, **options), 3):
        seats = range(len(state.scores))
        assert type(state.to_act) is type(state.scores) is tuple
        assert [seat for seat in seats if state.legal(seat)] == sorted(state.to_act)
        assert (state.outcome is None) == bool(state.to_act)
        for seat in (*seats, None):
            view = state.view(seat)
            assert len(view.legal) == (0 if seat is None else len(state.legal(seat)))
            events = [*view.events]
            assert events[: len(told.get(seat, []))] == told.get(seat, [])
            told[seat] = events
    assert isinstance(state.outcome.reason, str)
    assert state.scores[state.outcome.winner] == max(state.scores)
    shown = json.loads(state.view(0).to_json())
    assert (shown["version"], shown["game"], shown["events"]) == (1, game, to_data(told[0]))
    assert pickle.loads(pickle.dumps(state)).view(0).to_json() == state.view(0).to_json()


@pytest.mark.parametrize(("game", "options"), MATCHES, ids=str)
def test_an_action_leaves_the_old_state_as_it_was(game, options):
    state = usoneko.start(game, seed=1, **options)
    before, seat = usoneko.dumps(state), state.to_act[0]
    action = state.legal(seat)[0]
    assert usoneko.dumps(state.apply(seat, action)) == usoneko.dumps(state.apply(seat, str(action))) != before
    with pytest.raises(usoneko.NotationError):
        state.apply(seat, "meow")
    with pytest.raises(usoneko.IllegalAction):
        state.apply(seat, action).apply(seat, action)
    assert usoneko.dumps(state) == before


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: usoneko.start("go"), "the games are doubt, mahjong"),
        (lambda: usoneko.bot("doubt", level=6), "level must be one of 1, 2, 3, 4, 5"),
        (lambda: usoneko.bot("mahjong", effort=-1), "effort must be"),
        (lambda: usoneko.start("doubt").view(2), "seats are 0 to 1"),
        (lambda: usoneko.start("mahjong").view(-1), "seats are 0 to 3"),
    ],
)
def test_bad_arguments_name_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_the_referee_and_the_help_need_no_numba():
    program = """
import sys, usoneko
from usoneko.cli.main import build_app
build_app()
for game in ("doubt", "mahjong"):
    state = usoneko.start(game)
    state.apply(0, usoneko.bot(game, level=1).act(state.view(0)))
assert not {"numba", "jax", "fastapi"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("page", ["README.md", "README.ja.md", "docs/library.md"])
def test_the_examples_in_the_docs_run(page):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


@pytest.mark.parametrize(("game", "options"), [("doubt", {"best_of": 1}), ("mahjong", {"players": 2})])
def test_numpy_scalars_play_the_same_match_as_plain_numbers(game, options):
    def played(number):
        state = usoneko.start(game, seed=number(1), **{name: number(n) for name, n in options.items()})
        player = usoneko.bot(game, number(1), seed=number(2), effort=number(1))
        while state.to_act:
            seat = number(state.to_act[0])
            state = state.apply(seat, player.act(state.view(seat)))
        return state.view(number(0)).to_json(), usoneko.dumps(state)

    assert played(np.int64) == played(int)


@pytest.mark.parametrize("game", ["doubt", "mahjong"])
@pytest.mark.parametrize("seat", [0.0, "0", True, np.True_, -1])
def test_a_seat_is_a_whole_number(game, seat):
    state = usoneko.start(game)
    for use in (state.legal, state.view, lambda seat: state.apply(seat, state.legal(0)[0])):
        with pytest.raises(ValueError, match="there is no seat"):
            use(seat)


def test_a_number_given_as_text_is_told_so():
    with pytest.raises(ValueError, match="players takes no text: write 3 without quotation marks"):
        usoneko.start("mahjong", players="3")
