"""The conformance cases, which come from a separate implementation of the rules."""

import pytest

import usoneko
from tests.games.mahjong.deals import events
from tests.helpers import vectors
from usoneko.games.mahjong.rules.cards import BY_NAME, names
from usoneko.games.mahjong.rules.house_rules import built_in
from usoneko.games.mahjong.rules.notation import read_cards
from usoneko.games.mahjong.rules.scoring import Situation, score
from usoneko.games.mahjong.rules.shanten import shanten, useful


def test_shapes():
    for case in vectors("mahjong_shapes"):
        hand = read_cards(case["hand"])
        assert (shanten(hand), [*names(useful(hand, case["dragons"]))]) == (
            case["shanten"],
            case["useful"],
        ), case


def test_wins():
    for case in vectors("mahjong_wins"):
        situation = Situation(
            tsumo=case["tsumo"],
            riichi=case["riichi"],
            seat_wind=BY_NAME.get(case["seat"]),
            round_wind=BY_NAME[case["round"]],
            indicator=BY_NAME[case["indicator"]],
        )
        worth = score(read_cards(case["hand"]), BY_NAME[case["win"]], situation, built_in("standard"))
        assert (sorted(worth.yaku), worth.han, worth.points) == (case["yaku"], case["han"], case["points"]), (
            case
        )


@pytest.mark.parametrize("case", vectors("mahjong_matches"))
def test_matches(case):
    state = usoneko.start("mahjong", **{key: case[key] for key in ("players", "dragons", "rounds", "walls")})
    for seat, action, choices in case["steps"]:
        assert len(state.legal(seat)) == choices
        assert action in state.legal(seat)
        state = state.apply(seat, action)
        assert sum(state.scores) + state.table.deposits == 25000 * case["players"]
    results = [event["scores"] for event in events(state, "result")]
    assert [*results[:-1], list(state.scores)] == case["scores_after_hand"]
    assert state.to_act == ()
    assert state.outcome.winner == case["winner"]
