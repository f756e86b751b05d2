import json

import pytest

import usoneko
from tests.games.doubt.engine.matches import finish, lively, played, twin, twins
from usoneko.core.text import Text
from usoneko.games.doubt.bots import levels as bots
from usoneko.games.doubt.coach import advisor

SMALL = {"pieces": "1123K"}
SET_UP = ("setup K1123", "setup 1123K")


def review(state, seat=0):
    return advisor.review(state, seat, lambda share: None)


@pytest.fixture(scope="module")
def match():
    return finish([bots.level(2, 4, 0), bots.level(1, 4, 0)], pieces="112233K", drops=True)


@pytest.fixture(scope="module")
def reviewed(match):
    return review(match)


def test_twins_get_the_same_hint():
    pairs = list(twins(1, 9, drops=True))
    assert len(pairs) >= 3
    for seat, state, other in pairs:
        hint = advisor.hint(state.view(seat))
        assert hint.to_data() == advisor.hint(other.view(seat)).to_data()
        assert hint.action in map(str, state.legal(seat))
        assert hint.action == hint.details["equals"][0]
        assert sum(hint.details["kings"].values()) == pytest.approx(1, abs=0.01)
        json.dumps(hint.to_data())


def test_a_set_up_has_a_hint():
    state = played()
    assert state.apply(1, advisor.hint(state.view(1)).action).to_act == (0,)


def test_a_hint_is_only_for_the_seat_to_act():
    with pytest.raises(usoneko.IllegalAction):
        advisor.hint(played(*SET_UP, **SMALL).view(1))


def test_a_hint_names_a_sure_win():
    hint = advisor.hint(played(*SET_UP, "a1-a4", "d5-d4", **SMALL).view(0))
    assert (hint.action, hint.details["chance"]) == ("a4-a5", 1)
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
    assert len({moment["step"] for moment in reviewed["moments"]} & {*own}) == 3
    assert json.loads(json.dumps(reviewed)) == reviewed


def test_close_choices_are_not_called_mistakes(reviewed):
    assert "equal" in {decision["verdict"] for decision in reviewed["decisions"]}
    for decision in reviewed["decisions"]:
        fine = decision["played"]["action"] in decision["equals"]
        assert fine == (decision["cost"] == 0) == (decision["verdict"] in ("only", "best", "equal"))
        assert fine or decision["cost"] > 0.03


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
    assert [chance["was_lie"] for chance in found["doubts"]] == [True, True, False]
    last = found["decisions"][-1]
    assert (last["best"]["action"], last["best"]["chance"]) == ("a4-a5", 1)
    assert last["cost"] > 0
    assert last["step"] in [moment["step"] for moment in found["moments"]]


def test_a_shown_king_is_not_hidden_at_all():
    found = review(played(*SET_UP, "a1-a2", "doubt", "remove a5", **SMALL))
    assert found["graph"][0]["even_share"] == 0.2
    assert found["graph"][-1]["suspicion"] == 1


def test_an_empty_match_has_an_empty_review():
    shares = []
    found = advisor.review(played(), 1, shares.append)
    assert (found["graph"], shares) == ([], [1])
    assert advisor.review_lines(found) == [Text("There are no moves to review yet.")]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_review_reads_in_both_languages(reviewed, language):
    lines = [line.render(language) for line in advisor.review_lines(reviewed)]
    assert len(lines) > len(reviewed["doubts"]) + 3
    assert not any("{" in line for line in lines)
    assert any("ダウト" in line for line in lines) == (language == "ja")
