"""Random play in all eight rule combinations, and twins."""

import pickle
import random
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import usoneko
from tests.helpers import random_play
from usoneko.games.doubt.bots.first_opponent import FirstOpponent
from usoneko.games.doubt.rules.actions import Call, Drop, Move, Remove
from usoneko.games.doubt.rules.board import squares

COMBINATIONS = [
    {"edition": edition, "drops": drops, "orthogonal": orthogonal}
    for edition, drops, orthogonal in product(("cats", "classic"), (False, True), (False, True))
]
seeds = st.integers(0, 2**32)
every_combination = pytest.mark.parametrize("options", COMBINATIONS, ids=str)


@every_combination
@settings(max_examples=4)
@given(seed=seeds)
def test_no_piece_is_lost_and_the_public_count_is_right(options, seed):
    for state in random_play(usoneko.start("doubt", **options), seed):
        position, public = state.position, state.view(None)
        if not all(position.ready):
            continue
        for seat in (0, 1):
            hidden = [
                piece.face for piece in position.board.values() if piece.seat == seat and not piece.shown
            ]
            assert Counter(public.unaccounted(seat)) == Counter([*hidden, *position.hands[seat]])
    assert max(state.scores) == 2


def refusal(state, seat, action):
    try:
        state.apply(seat, action)
    except usoneko.IllegalAction as error:
        return error.code, str(error)
    return None


def candidates(state):
    everywhere = squares(state.position.options.size)
    moves = [Move(origin, target) for origin in sorted(state.position.board) for target in everywhere]
    return [Call.DOUBT, *moves, *map(Remove, everywhere), *(Drop(f, s) for f in "123K" for s in everywhere)]


@every_combination
def test_exactly_the_listed_actions_are_accepted(options):
    states = [*random_play(usoneko.start("doubt", best_of=1, **options), 5)][2:-1]
    for state in random.Random(1).sample(states, 3):
        (seat,) = state.to_act
        accepted = {action for action in candidates(state) if not refusal(state, seat, action)}
        assert accepted == set(state.legal(seat))


@settings(max_examples=15)
@given(faces=st.text("123", min_size=4, max_size=11), drops=st.booleans(), seed=seeds)
def test_custom_sets_play_to_the_end(faces, drops, seed):
    *_, last = random_play(usoneko.start("doubt", pieces=f"K{faces}", drops=drops, best_of=1), seed)
    assert last.view(0).snapshot().size == len(faces) + 1
    assert last.scores[last.outcome.winner] == 1


def twin_of(state, seat, rng):
    """The same match with the faces of `seat`'s never-shown pieces dealt again."""
    position = state.position
    hidden = [piece for piece in position.board.values() if piece.seat == seat and not piece.shown]
    faces = dict(position.faces)
    dropped = [piece.id for piece in hidden if piece.id >= 2 * position.options.size]
    original = [piece.id for piece in hidden if piece.id not in dropped]
    faces.update(zip(original, rng.sample([faces[i] for i in original], len(original)), strict=True))
    first_id = 0 if seat == position.first else position.options.size
    row = "".join(faces[first_id + file] for file in range(position.options.size))
    twin = usoneko.start("doubt", **state.recorded_options())
    for who, action in state.steps:
        twin = twin.apply(who, f"setup {row}" if who == seat and action.startswith("setup") else action)
    return twin


@every_combination
@settings(max_examples=4)
@given(seed=seeds, viewer=st.sampled_from([0, 1]))
def test_twins_look_the_same(options, seed, viewer):
    rng = random.Random(seed)
    state = rng.choice([*random_play(usoneko.start("doubt", best_of=1, **options), seed)][2:-1])
    twin = twin_of(state, 1 - viewer, rng)
    for seat in (viewer, None):
        assert twin.view(seat).to_json() == state.view(seat).to_json()
        assert pickle.loads(pickle.dumps(twin.view(seat))) == state.view(seat)
    for action in rng.sample(candidates(state), 100):
        assert refusal(twin, viewer, action) == refusal(state, viewer, action)
    if viewer in state.to_act:
        assert FirstOpponent(seed).act(twin.view(viewer)) == FirstOpponent(seed).act(state.view(viewer))


def test_twins_that_drop_different_faces_look_the_same():
    states = (state for seed in range(20) for state in random_play(usoneko.start("doubt", drops=True), seed))
    state, seat = next(
        (state, seat)
        for state in states
        for seat in state.to_act
        if state.position.phase == "move" and len(set(state.position.hands[seat])) > 1
    )
    drops = [action for action in state.legal(seat) if isinstance(action, Drop)]
    one, other = [state.apply(seat, drop) for drop in drops if drop.target == drops[0].target][:2]
    assert one.view(seat).to_json() != other.view(seat).to_json()
    for viewer in (1 - seat, None):
        assert one.view(viewer).to_json() == other.view(viewer).to_json()


def test_the_first_opponent_beats_random_play():
    wins = 0
    for game in range(16):
        state = usoneko.start("doubt", best_of=1, **COMBINATIONS[game // 2])
        bot, rng = FirstOpponent(game), random.Random(game)
        while state.to_act:
            view = state.view(state.to_act[0])
            state = state.apply(view.seat, bot.act(view) if view.seat == game % 2 else rng.choice(view.legal))
        wins += state.outcome.winner == game % 2
    assert wins >= 14
