import pytest

import usoneko
from tests.games.doubt.engine.matches import finish, lively, played, twin, twins
from usoneko.core import work
from usoneko.core.text import Text
from usoneko.core.views import decode, encode, to_data
from usoneko.games.doubt.bots import levels as bots
from usoneko.games.doubt.coach import advisor
from usoneko.games.doubt.coach.review_format import DoubtReview
from usoneko.games.library import replay

SMALL = {"pieces": "1123K"}
SET_UP = ("setup K1123", "setup 1123K")


def review(state, seat=0):
    return to_data(work.finish(advisor.review(state, seat)))


@pytest.fixture(scope="module")
def match():
    return finish([bots.level(2, 4, 0), bots.level(1, 4, 0)], pieces="112233K", drops=True)


@pytest.fixture(scope="module")
def reviewed(match):
    return review(match)


@pytest.mark.parametrize(
    "rules", [{}, {"edition": "classic"}, {"drops": True}, {"house_rules": {"board": 12}}], ids=str
)
def test_the_two_seats_chances_of_winning_add_up(rules):
    chances = []
    for seed in range(3):
        state, bot = usoneko.start("doubt", **rules), bots.level(5, seed, 0)
        for step in range(14):
            view = state.view(seat := state.to_act[0])
            if view.phase == "move" and step in (2, 3, 12, 13):
                chances.append(advisor.hint(view).details.choices[0].chance)
            state = state.apply(seat, bot.act(view))
            if not state.to_act:
                break
    assert sum(chances) / len(chances) == pytest.approx(0.5, abs=0.06)


def test_twins_get_the_same_hint():
    pairs = list(twins(1, 9, drops=True))
    assert len(pairs) >= 3
    for seat, state, other in pairs:
        hint = advisor.hint(state.view(seat))
        assert hint == usoneko.hint(other.view(seat))
        assert hint.action in map(str, state.legal(seat))
        assert hint.action == hint.details.choices[0].action
        faces = hint.details.faces.values()
        assert all(sum(chances.values()) == pytest.approx(1, abs=0.03) for chances in faces)


@pytest.mark.parametrize("options", [{}, {"pieces": "2233K", "house_rules": {"board": 8}}])
def test_the_set_up_hint_varies_unless_it_is_seeded(options):
    state = played(**options)
    hints = [usoneko.hint(state.view(1), seed=seed) for seed in range(8)]
    assert len({hint.action for hint in hints}) > 5
    assert hints[0] == usoneko.hint(state.view(1), seed=0)
    assert len({usoneko.hint(state.view(1)).action for _ in range(8)}) > 1
    for hint in hints:
        board = state.apply(1, hint.action).view(1).board
        (king,) = (str(square) for square, piece in board.items() if piece.face == "K")
        assert f"the king on {king}." in str(hint.reason)


def test_a_hint_is_only_for_the_seat_to_act():
    with pytest.raises(usoneko.IllegalAction):
        advisor.hint(played(*SET_UP, **SMALL).view(1))


def test_a_hint_names_a_sure_win():
    hint = advisor.hint(played(*SET_UP, "a1-a4", "d5-d4", **SMALL).view(0))
    assert (hint.action, hint.details.choices[0].chance) == ("a4-a5", 1)
    assert (
        str(hint.reason) == "Try moving your king from a4 to a5. That is a goal, so your king wins the game."
    )


def test_the_review_judges_without_hindsight():
    state = list(lively(6, edition="classic"))[14]
    one, other = (review(game.apply(0, "resign")) for game in (state, twin(state, 0)))
    assert [chance.pop("was_lie") for chance in one["doubts"]] != [
        chance.pop("was_lie") for chance in other["doubts"]
    ]
    del one["habits"]["lies_missed"], other["habits"]["lies_missed"]
    assert one == other


def test_an_unfinished_game_keeps_its_secrets():
    state = list(lively(6, edition="classic"))[14]
    found = review(state)
    assert found == review(twin(state, 0))
    assert {chance["was_lie"] for chance in found["doubts"] if not chance["doubted"]} == {None}


def test_the_review_covers_every_decision(match, reviewed):
    own = [step for step, (seat, action) in enumerate(match.steps) if seat == 0 and "setup" not in action]
    assert [decision["step"] for decision in reviewed["decisions"]] == own
    assert [decision["played"]["action"] for decision in reviewed["decisions"]] == [
        match.steps[s].action for s in own
    ]
    ends = [point["chance"] for point in reviewed["graph"] if point["suspicion"] is None]
    assert (sum(ends), len(ends)) == (match.scores[0], sum(match.scores))
    assert all(
        0 <= point["chance"] <= 1 and 0 <= (point["suspicion"] or 0) <= 1 for point in reviewed["graph"]
    )
    assert len(reviewed["moments"]) == 3
    assert all({moment["step"], moment["step"] + 1} & {*own} for moment in reviewed["moments"])


def test_moments_have_the_move_numbers_of_the_table(match, reviewed):
    states = [*replay(match)]
    for moment in reviewed["moments"]:
        before, action = states[moment["step"]], match.steps[moment["step"]].action
        is_move = not action.startswith(("doubt", "remove"))
        assert (moment["game"], moment["move"]) == (before.number, before.position.moves + is_move)


def test_close_choices_are_not_called_mistakes(reviewed):
    parts = [part for decision in reviewed["decisions"] for part in decision["parts"]]
    assert "equal" in {part["verdict"] for part in parts}
    for decision in reviewed["decisions"]:
        assert decision["played"]["sound"] == (not any(part["cost"] for part in decision["parts"]))
    assert all(part["cost"] == 0 or part["cost"] > 0.03 for part in parts)


def test_habits_and_blunders_in_a_known_game():
    # Seat 0 is caught in one lie, lets one through, catches one, and then walks past a win.
    actions = ["b1-b3", "doubt", "d5-d4", "a1-a4", "c5-c4", "doubt", "e1-e4", "b5-b4", "c1-c2"]
    found = review(played(*SET_UP, *actions, **SMALL).apply(0, "resign"))
    assert found["habits"] == {
        "moves": 4,
        "lies": 2,
        "caught": 1,
        "chances_to_doubt": 3,
        "doubts": 1,
        "right_doubts": 1,
        "lies_missed": 1,
    }
    in_order = sorted(found["doubts"], key=lambda chance: chance["step"])
    assert [chance["was_lie"] for chance in in_order] == [True, True, False]
    last = found["decisions"][-1]
    assert (last["best"]["action"], last["best"]["chance"]) == ("a4-a5", 1)
    assert last["parts"][0]["cost"] > 0
    assert last["step"] in [moment["step"] for moment in found["moments"]]


def test_a_loss_is_blamed_on_the_choice_that_caused_it():
    # The king walks past its goal, and the other king then takes its own.
    state = played(*SET_UP, "a1-a4", "e5-e2", "c1-c2", "e2-e1", **SMALL)
    found = work.finish(advisor.review(state, 0)).summary
    assert found.lost and found.decided.step == found.habit.step == 4
    assert str(found.decided.text).startswith("A choice decided it, at move 3:")
    assert "Better was moving your king from a4 to a5." in str(found.decided.text)
    assert "overlooking a certain win" in str(found.habit.text)
    assert (found.practice.page, found.practice.query) == ("puzzles", {"theme": "race"})
    assert not work.finish(advisor.review(state, 1)).summary.lost


def test_a_shown_king_is_not_hidden_at_all():
    found = review(played(*SET_UP, "a1-a2", "doubt", "remove a5", **SMALL))
    assert found["graph"][0]["even_share"] == 0.2
    assert found["graph"][-1]["suspicion"] == 1


def test_an_empty_match_has_an_empty_review():
    shares = []
    found = work.finish(advisor.review(played(), 1), shares.append)
    assert (found.graph, found.summary, shares) == ([], None, [1])
    assert advisor.review_lines(found) == [Text("There are no moves to review yet.")]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_review_reads_in_both_languages(reviewed, language):
    lines = [line.render(language) for line in advisor.review_lines(decode(encode(reviewed), DoubtReview))]
    assert len(lines) > len(reviewed["moments"]) + 7
    assert not any("{" in line for line in lines)
    assert any("ダウト" in line for line in lines) == (language == "ja")
