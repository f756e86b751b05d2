from collections import Counter

import pytest

import usoneko
from tests.games.doubt.coach.claims import Claims
from tests.helpers import ROOT
from usoneko.core.advice import with_names
from usoneko.core.text import Text
from usoneko.games.doubt.coach import advisor, reasons
from usoneko.games.doubt.coach.advice import Advice
from usoneko.games.doubt.coach.habits import habits
from usoneko.games.library import replay

RULES = [
    {},
    {"edition": "classic"},
    {"pieces": "112233K", "drops": True},
    {"pieces": "112233K", "orthogonal": True},
]


def test_no_fact_is_false_in_two_thousand_positions_from_all_levels():
    said, positions, game = Counter(), 0, 0
    while positions < 2000:
        game += 1
        bots = [usoneko.bot("doubt", 1 + level % 5, seed=game, effort=0) for level in (game, game // 2)]
        history = [usoneko.start("doubt", best_of=1, **RULES[game % 4])]
        while (state := history[-1]).to_act and len(history) < 70:
            view = state.view(seat := state.to_act[0])
            action = str(bots[seat].act(view))
            if len(history) > 2:
                positions += 1
                advice, claims = Advice(view, action, worlds=2), Claims(history)
                for told in (reasons.hint(advice), *reasons.parts(advice, action)):
                    assert told["facts"] or told["paragraphs"]
                    assert all(mark["square"] in str(told["facts"]) for mark in told["marks"])
                    for fact in told["facts"]:
                        said[fact["type"]] += 1
                        claims.check(fact)
                if advice.doubting:
                    assert claims.percents["lie"] == round(100 * advice.doubting.lie_chance)
            history.append(state.apply(seat, action))
    assert set(said) == {name for name in vars(Claims) if name[0].isupper()}


def case(name):
    return usoneko.loads((ROOT / "tests" / "fixtures" / "cases" / f"{name}.txt").read_bytes())


def parts(name, step):
    state = case(name)
    before = list(replay(state))[step]
    action = state.steps[step].action
    return {part["about"]: part for part in reasons.parts(Advice(before.view(0), action), action)}


def words(part):
    return str(reasons.reason(part))


def test_a_bad_move_is_not_blamed_on_trusting():
    found = parts("review-blames-trust", 6)
    assert "from b4 to b7" in words(found["move"])
    assert found["move"]["cost"] > 0.1 and found["move"]["cost"] > 2 * found["doubt"]["cost"]


def test_a_face_up_king_is_named_and_the_worst_mistake_comes_first():
    review = advisor.review(case("review-shown-king"), 0, lambda _: None)
    told = " ".join(str(Text.from_data(decision["reason"])) for decision in review["decisions"])
    assert "the enemy king on" in told and "may show what" not in told
    weights = [moment["weight"] for moment in review["moments"] if moment["kind"] == "mistake"]
    assert weights == sorted(weights, reverse=True) != []


def test_the_hidden_pieces_that_could_capture_are_named():
    part = parts("review-unnamed-danger", 34)["move"]
    assert "On h8, your king can then be captured by the hidden piece on" in words(part)
    assert part["cost"] > 0 and "Better was" in words(part)
    assert "Tama’s king" in str(with_names(reasons.reason(part), ["Tama", "Kuro"], reader=1))


@pytest.mark.parametrize("games", [3, 5])
def test_habits_are_counted_from_enough_games(games):
    state = usoneko.start("doubt", best_of=1)
    for seat, action in enumerate(["setup K111222333", "setup 111222333K", "a1-a3", "resign"]):
        state = state.apply(seat % 2, action)
    told = [str(habit) for habit in habits([state.view(0)] * games)]
    assert ("Your king started on the edge in 5 games of 5." in told) == (games == 5) == bool(told)
    assert not any("never lied" in habit for habit in told)
