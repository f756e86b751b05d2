import json
import random

import pytest

import usoneko
from usoneko.core.parts import read_parts
from usoneko.games.doubt.rules.match import Match

MATCHES = [
    ("doubt", {}),
    ("doubt", {"pieces": "1123K", "drops": True}),
    ("doubt", {"edition": "classic", "orthogonal": True}),
    ("mahjong", {"players": 3, "seed": 1}),
]


def states(game, options, seed):
    state, luck = usoneko.start(game, **options), random.Random(seed)
    while state.to_act and len(state.steps) < 250:
        legal = state.legal(state.to_act[0])
        state = state.apply(state.to_act[0], legal[0] if luck.random() < 0.1 else luck.choice(legal))
        yield state


@pytest.mark.parametrize(("game", "options"), MATCHES)
def test_each_field_keeps_to_one_part(game, options):
    layouts = {
        tuple(tuple(read_parts([part])) for part in state.view(seat).parts())
        for state in states(game, options, 1)
        for seat in (0, 1, None)
    }
    (layout,) = layouts
    fields = [field for part in layout for field in part]
    assert len(fields) == len(set(fields))


@pytest.mark.parametrize(("game", "options"), MATCHES[:3])
def test_what_is_kept_between_moves_is_what_the_position_says(game, options):
    for state in states(game, options, 2):
        assert state.sights == Match(state.position, state.logs).sights
        for seat in state.to_act:
            view = state.view(seat)
            sent = json.loads(view.to_json())
            assert view.board.keys() == state.position.board.keys()
            if view.moves:
                assert sent["legal"] == [str(action) for action in view.legal]
                assert sent["lies"] == [str(action) for action in view.legal if view.is_lie(action)]
