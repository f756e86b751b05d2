"""What a view tells its seat, and twins for what it must not."""

import json
import pickle
import random

import pytest

import usoneko
from tests.frozen import mutable_parts
from tests.games.mahjong.deals import IDLE, deal, events, play, snapshot_of
from tests.helpers import random_play
from usoneko.core.errors import UsonekoError
from usoneko.core.text import Text
from usoneko.core.views import to_data
from usoneko.games.mahjong.bots.first_opponent import FirstOpponent
from usoneko.games.mahjong.rules.actions import DISCARDS, PASS, RIICHIS, RON, TSUMO
from usoneko.games.mahjong.rules.cards import names

TANYAO = "234m456p34s66s"
OTHER_TANYAO = "234m456p34s55m"
NO_YAKU = "111m456p35s66m"


def says(why):
    return str(Text.from_data(why["text"]))


def test_a_snapshot_has_only_the_seats_own_cards():
    view = deal([TANYAO, IDLE[0]], "1z", "3z 7s").view(0)
    snapshot = to_data(view.snapshot())
    assert json.loads(view.to_json()) == {**snapshot, "events": to_data([*view.events])}
    assert (snapshot["indicator"], snapshot["dora"], snapshot["left"]) == ("7s", "1s", 35)
    assert [(seat["wind"], seat["drawn"], seat["has_drawn"]) for seat in snapshot["seats"]] == [
        ("1z", "1z", True),
        ("2z", None, False),
    ]
    assert "".join(snapshot["seats"][0]["hand"]) == "2m3m4m4p5p6p3s4s6s6s"
    assert snapshot["seats"][1]["hand"] is None
    assert pickle.loads(pickle.dumps(view)) == view


def test_waits_are_counted_against_all_that_is_in_sight():
    snapshot = snapshot_of(deal([TANYAO, IDLE[0]], "6s", "3z 2s"), 0)
    assert [(wait["card"], wait["unseen"], wait["ron"]) for wait in snapshot["ready"]["waits"]] == [
        ("2s", 3, 3),
        ("5s", 4, 3),
    ]
    assert {
        card: [wait["card"] for wait in ready["waits"]] for card, ready in snapshot["ready_after"].items()
    } == {
        "3s": ["4s", "5s"],
        "4s": ["3s"],
        "6s": ["2s", "5s"],
    }
    assert (snapshot["shanten"], snapshot["shanten_after"]["2m"]) == (0, 1)


def test_a_discard_that_would_be_furiten_is_flagged_beforehand():
    snapshot = snapshot_of(deal([TANYAO, IDLE[0]], "2s"), 0)
    assert says(snapshot["ready_after"]["2s"]["why"]).startswith("furiten: you discarded 2s")
    assert snapshot["worth"] == {"han": 13, "points": 48000}


def test_no_yaku_is_explained_before_and_when_the_card_goes_by():
    state = play(deal([NO_YAKU, *IDLE[:2]], "1z 4s 1z 2z"), "-")
    assert says(snapshot_of(state, 0)["ready"]["why"]) == "no yaku with 4s: riichi would give you one"
    state = play(state, "-")
    assert says(snapshot_of(state, 0)["why"]) == "no yaku with 4s: riichi would give you one"
    with pytest.raises(usoneko.IllegalAction, match="no yaku"):
        state.apply(0, "ron")
    assert snapshot_of(play(state, "-"), 0)["why"]["code"] == "no_yaku"
    assert snapshot_of(play(state, "-", "-"), 0)["why"] is None


def test_a_drawn_card_with_no_yaku_is_explained():
    state = play(deal([NO_YAKU, IDLE[0]], "1z 1z 4s", house_rules={"yaku": {"tsumo": 0}}), "-", "-")
    assert "tsumo" not in state.legal(0)
    assert snapshot_of(state, 0)["why"]["code"] == "no_yaku"


def test_a_result_splits_the_hand_and_says_who_pays():
    state = play(deal([IDLE[0], TANYAO, *IDLE[1:]], "1m 1m 1m 1m 7m 5s", "7m 7m"), *"-----")
    result = events(play(state, "tsumo"), "result")[0]
    assert [(group["kind"], group["win"]) for group in result["win"]["groups"]] == [
        ("run", None),
        ("run", None),
        ("run", 2),
        ("pair", None),
    ]
    assert str(Text.from_data(result["win"]["lines"][1]["meaning"])) == "Only the numbers 2 to 6."
    assert [(payment["seat"], payment["points"]) for payment in result["payments"]] == [
        (0, 2000),
        (2, 1000),
        (3, 1000),
    ]
    assert result["table"]["seats"][1]["drawn"] == "5s"


def test_revealed_turns_everything_face_up():
    revealed = to_data(deal([TANYAO, IDLE[0]], "1z", "3z 7s").revealed())
    assert (revealed["seat"], revealed["legal"], revealed["ura_indicator"]) == (None, [], "3z")
    assert revealed["waits"] == [["2s", "5s"], []]
    assert all(len(seat["hand"]) == 10 for seat in revealed["seats"])


def everything(state, viewer):
    """All that a viewer can get: the view in every form, and the answer to every action."""
    view = state.view(viewer)
    answers = []
    for action in () if viewer is None else (*DISCARDS, *RIICHIS, TSUMO, RON, PASS):
        if action not in view.legal:
            with pytest.raises(UsonekoError) as caught:
                state.apply(viewer, action)
            answers.append(caught.value.to_data())
    return view, view.to_json(), view.to_act, answers


def assert_twins(states, viewers):
    for viewer in viewers:
        first, *others = (everything(state, viewer) for state in states)
        assert all(other == first for other in others)


def test_nobody_learns_who_is_asked_for_ron_or_has_answered():
    one = play(deal([IDLE[0], TANYAO, IDLE[1], IDLE[2]], "2s", "1m1m"), "-")
    other = play(deal([IDLE[0], IDLE[1], TANYAO, IDLE[2]], "2s", "1m1m"), "-")
    both = play(deal([IDLE[0], TANYAO, OTHER_TANYAO, IDLE[2]], "2s", "1m1m"), "-")
    assert (one.to_act, other.to_act, both.to_act) == ((1,), (2,), (1, 2))
    assert_twins([one, other, both, both.apply(1, "ron"), both.apply(2, "pass")], [0, 3, None])
    assert_twins([one, both, both.apply(2, "ron"), both.apply(2, "pass")], [1])


def test_a_passed_or_forbidden_ron_leaves_no_trace():
    def after_riichi(hand):
        return play(deal(["111m456p35s55m", IDLE[0], hand], "4s 1z", "2z2z"), "riichi 5s")

    no_yaku = after_riichi("777m123p46s66m")
    assert events(no_yaku, "missed", 2)
    assert_twins([after_riichi(IDLE[1]), play(after_riichi(TANYAO), "pass"), no_yaku], [0, 1, None])


def test_a_losing_ron_leaves_no_trace():
    alone = play(deal([IDLE[0], TANYAO, IDLE[1]], "2s", "1m1m"), "-", "ron")
    both = play(deal([IDLE[0], TANYAO, OTHER_TANYAO], "2s", "1m1m"), "-", "ron")
    assert_twins([alone, play(both, "ron"), play(both, "pass")], [0, 1, None])


def redealt(state, viewer, rng):
    """The first hand so far with every card that the viewer has not seen shuffled."""
    count, wall = state.options.players, list(state.walls[0])
    drawn = range(10 * count, 10 * count + state.options.draws - state.table.left)
    fixed = {len(wall) - 1}
    for seat in range(count):
        places = [*range(10 * seat, 10 * seat + 10), *drawn[seat::count]]
        if seat == viewer or state.table.riichi[seat] is not None:
            fixed.update(places)
        else:
            for card in state.table.rivers[seat]:
                fixed.add(next(place for place in places if wall[place] == card and place not in fixed))
    free = [place for place in range(len(wall)) if place not in fixed]
    for place, card in zip(free, rng.sample([wall[place] for place in free], len(free)), strict=True):
        wall[place] = card
    twin = usoneko.start("mahjong", **{**state.recorded_options(), "walls": ["".join(names(wall))]}, seed=-1)
    for seat, action in state.steps:
        if action != "pass":
            twin = twin.apply(seat, action)
            while twin.table.phase == "claim":
                twin = play(twin, "pass")
    return twin


@pytest.mark.parametrize("seed", range(8))
def test_redealing_the_unseen_changes_nothing(seed):
    rng, players = random.Random(seed), 2 + seed % 4
    state = usoneko.start("mahjong", players=players, dragons=seed > 3, seed=seed)
    for _ in range(24):
        seat = state.to_act[0]
        action = FirstOpponent().act(state.view(seat))
        state = play(state, {"tsumo": "-", "ron": "pass"}.get(action, action))
        if state.table.phase == "turn":
            viewer = rng.choice([*range(players), None])
            twin = redealt(state, viewer, rng)
            assert twin.walls != state.walls
            assert_twins([state, twin], [viewer])


def test_a_view_cannot_be_changed():
    state, player, kinds = usoneko.start("mahjong", players=2, seed=3), FirstOpponent(), set()
    while True:
        for view in map(state.view, (0, 1, None)):
            latest = list(view.events)[-4:]
            kinds |= {to_data(event)["type"] for event in latest}
            assert mutable_parts((view.snapshot(), view.table, view.player, view.legal, *latest)) == []
        if state.outcome:
            break
        state = state.apply(state.to_act[0], player.act(state.view(state.to_act[0])))
    assert mutable_parts((state.view(0), state.revealed())) == []
    assert kinds >= {"deal", "draw", "discard", "deposit", "result", "end"}


def test_states_and_views_can_be_pickled_compared_and_hashed():
    *_, state = random_play(usoneko.start("mahjong", players=2, seed=3), 3)
    copy = pickle.loads(pickle.dumps(state))
    assert (copy, copy.view(0), copy.view(0).to_json()) == (state, state.view(0), state.view(0).to_json())
    assert len({state, copy}) == 1
