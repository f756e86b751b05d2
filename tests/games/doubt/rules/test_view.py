import copy
import json
import pickle

import pytest

import usoneko
from tests.frozen import mutable_parts
from tests.helpers import random_play
from usoneko.games.doubt.rules.events import Doubted, Dropped, Ended, Moved, Removed, SetUp, Started

EVENTS = Started | SetUp | Moved | Dropped | Doubted | Removed | Ended


@pytest.fixture(scope="module")
def states():
    return [*random_play(usoneko.start("doubt", pieces="1123K", drops=True), 3)]


def test_nothing_in_a_view_can_be_changed(states):
    assert {type(event) for event in states[-1].view(0).events} == set(EVENTS.__args__)
    for state in (*states[:3], *states[3::10], states[-1]):
        for seat in (0, 1, None):
            assert mutable_parts((state.view(seat), state.view(seat).snapshot(), state.revealed())) == []


def test_one_seat_cannot_change_what_the_other_sees():
    state = usoneko.start("doubt", pieces="1123K").apply(0, "setup 1123K").apply(1, "setup 1123K")
    state = state.apply(0, "a1-a2")
    with pytest.raises(AttributeError):
        state.view(0).events[-1].distance = 99
    assert state.view(1).events[-1].distance == 1


def test_the_json_lists_the_legal_actions_and_the_lies(states):
    for state in states[::5]:
        view = state.view(state.to_act[0] if state.to_act else None)
        sent = json.loads(view.to_json())
        if view.moves:
            assert sent["legal"] == [str(action) for action in view.legal]
            assert sent["lies"] == [str(action) for action in view.legal if view.is_lie(action)]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_states_and_views_can_be_copied_and_sent_to_another_process(states, clone):
    for state in (states[0], states[5], states[-1]):
        for seat in (0, 1, None):
            view = state.view(seat)
            assert clone(view) == view == clone(state).view(seat)
            assert clone(view).to_json() == view.to_json()


def test_legal_actions_are_a_sequence_that_apply_takes(states):
    for state in states[:12]:
        seat = state.to_act[0]
        legal = state.view(seat).legal
        assert legal == state.legal(seat)
        assert [*legal[:2]] == [legal[0], legal[1]]
        assert legal[-1] in legal
        assert legal.index(legal[1]) == 1
        assert state.apply(seat, legal[-1]).steps[-1].action == str(legal[-1])
