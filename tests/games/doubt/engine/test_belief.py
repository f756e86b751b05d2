import itertools

import numpy as np
import pytest

import usoneko
from tests.games.doubt.engine.matches import lively, played, turns
from usoneko.games.doubt.engine import deals, layout
from usoneko.games.doubt.engine.belief import Belief
from usoneko.games.doubt.engine.evaluation import Evaluation
from usoneko.games.doubt.engine.from_view import rebuild
from usoneko.games.doubt.engine.network.encoder import Encoder
from usoneko.games.doubt.engine.network.model import shipped
from usoneko.games.doubt.rules.events import Doubted, Ended


def evaluation_of(state):
    seat = state.to_act[0]
    return Evaluation(shipped(), rebuild(state.view(seat)), seat)


def chances_at(evaluation, square):
    return dict(
        zip(
            layout.FACES,
            evaluation.belief.chances[evaluation.game["board"][layout.square_named(square)]],
            strict=True,
        )
    )


def possible_by_the_referee(state, viewer):
    """The opponent's hands, and each dropped piece's faces, over every record that looks the same."""
    seen, steps = state.view(viewer).to_json(), list(state.steps)
    drops = [index for index, (seat, action) in enumerate(steps) if seat != viewer and "@" in action]
    hands, faces = set(), set()
    for choice in itertools.product("123", repeat=len(drops)):
        other = usoneko.start("doubt", **state.recorded_options())
        swapped = dict(zip(drops, choice, strict=True))
        try:
            for index, (seat, action) in enumerate(steps):
                other = other.apply(seat, swapped[index] + action[1:] if index in swapped else action)
        except usoneko.IllegalAction:
            continue
        if other.view(viewer).to_json() == seen:
            hands.add(other.position.hands[1 - viewer])
            faces |= {
                (str(s), p.face) for s, p in other.position.board.items() if p.seat != viewer and p.id >= 14
            }
    return hands, faces


def test_secret_drops_allow_exactly_what_the_referee_allows():
    open_questions = 0
    for seed in range(12):
        for state in turns(seed, pieces="112233K", drops=True)[10:45:5]:
            viewer = state.to_act[0]
            if not 0 < sum(seat != viewer and "@" in action for seat, action in state.steps) <= 3:
                continue
            hands, faces = possible_by_the_referee(state, viewer)
            evaluation = evaluation_of(state)
            squares = {square for square, _ in faces}
            assert faces == {
                (s, face) for s in squares for face, chance in chances_at(evaluation, s).items() if chance
            }
            worlds = Belief(evaluation.rebuilt, viewer).worlds(200, np.random.default_rng(0))
            drawn = worlds["hand"][:, 1 - evaluation.side].tolist()
            assert hands == {"".join(map(str.__mul__, layout.FACES, hand)) for hand in drawn}
            open_questions += len(hands) > 1
    assert open_questions >= 3


def test_a_drop_cannot_be_a_face_that_was_taken_later():
    opening = [
        "setup 1123K",
        "setup 1123K",
        "a1-a3",
        "doubt",
        "a5-a4",
        "b1-b2",
        "1@e3",
        "c1-c2",
        "doubt",
        "b5-b4",
    ]
    evaluation = evaluation_of(played(*opening, pieces="1123K", drops=True))
    assert chances_at(evaluation, "e3") == {"K": 0, "1": pytest.approx(1), "2": 0, "3": 0}


@pytest.mark.parametrize("rules", [{}, {"edition": "classic", "drops": True}, {"pieces": "3333K"}], ids=str)
def test_the_belief_keeps_the_counts_and_never_rules_out_the_truth(rules):
    for state in turns(1, **rules)[::3]:
        evaluation, them = evaluation_of(state), 1 - state.to_act[0]
        pieces = {str(square): piece for square, piece in state.position.board.items() if piece.seat == them}
        assert all(chances_at(evaluation, square)[piece.face] > 0 for square, piece in pieces.items())
        originals = {s: piece for s, piece in pieces.items() if piece.id < 2 * state.position.options.size}
        for face in layout.FACES:
            expected = sum(chances_at(evaluation, square)[face] for square in originals)
            assert expected == pytest.approx(sum(piece.face == face for piece in originals.values()))


def test_conduct_moves_the_belief():
    opening = ["setup 1112K22333", "setup 1112K22333"]
    steady = evaluation_of(played(*opening, "a1-a2", "h10-h7", "b1-b2", "h7-e7", "c1-c2", "e7-b7"))
    assert chances_at(steady, "b7")["3"] > chances_at(steady, "g10")["3"] + 0.1


def test_marginals_and_samples_match_a_plain_sum():
    caps = np.array([[0, 1, 1, 0], [0, 1, 1, 1], [0, 2, 1, 1]], np.int32)
    weights = np.random.default_rng(1).random((3, 4))
    expected = np.zeros((3, 4))
    for faces in itertools.product(range(4), repeat=3):
        if all((np.bincount(faces[: count + 1], minlength=4) <= caps[count]).all() for count in range(3)):
            expected[range(3), faces] += weights[range(3), faces].prod()
    expected /= expected[0].sum()
    assert deals.marginals(caps, weights) == pytest.approx(expected)
    worlds = layout.new_games(4000)
    worlds["random"] = np.random.default_rng(2).integers(2**63, size=4000)
    deals.deal(worlds, np.arange(3, dtype=np.int8), caps, weights)
    assert np.eye(4)[worlds["face"][:, :3]].mean(axis=0) == pytest.approx(expected, abs=0.03)


def test_the_encoding_is_the_same_in_every_world():
    for state in turns(2, drops=True)[::4]:
        worlds = evaluation_of(state).belief.worlds(6, np.random.default_rng(0))
        encode = Encoder(1, 10)
        seen = {
            b"".join(part.tobytes() for part in encode(worlds, np.array([i], np.int32))) for i in range(6)
        }
        assert len(seen) == 1


def test_habits_are_rebuilt_from_the_whole_match():
    states = [
        state for state in lively(3, best_of=3, drops=True) if state.number == 2 and state.position.moves
    ]
    state = states[0]
    viewer = state.to_act[0]
    evaluation, events = evaluation_of(state), state.view(viewer).events
    lies = next(event.lies for event in events if isinstance(event, Ended))
    for seat, side in ((viewer, evaluation.side), (1 - viewer, 1 - evaluation.side)):
        habits = evaluation.game["habits"][side]
        assert habits[layout.DOUBTS] == sum(isinstance(e, Doubted) and e.seat == seat for e in events)
        assert habits[layout.KNOWN_LIES] == sum(events[index].seat == seat for index in lies) > 0
