from tests.lab.players import MAHJONG_FIRST
from usoneko.games.mahjong.research.tally import tally
from usoneko.lab.match import Match
from usoneko.lab.players import Player


def test_counts_agree_with_the_record():
    state = Match("mahjong", {"players": 2, "rounds": 2}, [Player(MAHJONG_FIRST)] * 2, 1, 1, tally).play()
    counts = tally(state)

    def said(word):
        return [
            sum(step.seat == seat and step.action.startswith(word) for step in state.steps) for seat in (0, 1)
        ]

    assert counts["riichis"] == said("riichi")
    assert counts["deal_ins"] == said("ron")[::-1] != [0, 0]
    assert counts["wins"] == [ron + tsumo for ron, tsumo in zip(said("ron"), said("tsumo"), strict=True)]
    assert counts["discards"] == sum(said("discard") + said("riichi"))
    assert counts["yaku"].get("tsumo", 0) == sum(said("tsumo"))
    assert counts["hands"] == len(state.recorded_options()["walls"])
    assert counts["ranks"][state.outcome.winner] == 1
