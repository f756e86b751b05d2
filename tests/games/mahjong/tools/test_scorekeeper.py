import msgspec
import pytest

import usoneko
from usoneko.core.errors import UsonekoError
from usoneko.core.text import Text
from usoneko.core.views import to_data
from usoneko.games.mahjong.bots.first_opponent import FirstOpponent
from usoneko.games.mahjong.tools.can_i_win import can_i_win
from usoneko.games.mahjong.tools.scorekeeper import Sheet, keep_score


def kept(*hands, **options):
    return keep_score(msgspec.convert({"options": options, "hands": hands}, Sheet))


def as_entered(result, by_cards):
    """A hand of a match, as someone at the table would enter it."""
    table, win = result["table"], result["win"]
    riichi = [seat for seat, each in enumerate(table["seats"]) if each["riichi"] is not None]
    if not win:
        return {
            "kind": "draw",
            "riichi": riichi,
            "ready": [seat for seat, waits in enumerate(result["ready"]) if waits],
        }
    hand = {"kind": "win", "winner": win["seat"], "discarder": win["discarder"], "riichi": riichi}
    if win["discarder"] is not None:
        loser = table["seats"][win["discarder"]]
        hand["on_riichi_discard"] = loser["riichi"] == len(loser["river"]) - 1
    if not by_cards:
        return {**hand, "han": min(win["han"], 13)}
    ten = [card for group in win["groups"] for card in group["cards"]]
    ten.remove(win["card"])
    cards = {
        "hand": "".join(ten),
        "win": win["card"],
        "indicator": table["indicator"],
        "ura_indicator": win["ura_indicator"],
    }
    flags = {name: name in win["yaku"] for name in ("ippatsu", "double_riichi", "first_draw")}
    return {**hand, "cards": {**cards, **flags, "last_card": table["left"] == 0}}


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("seed", range(4))
def test_the_totals_equal_the_referees_after_every_hand(players, seed):
    options = {"players": players, "rounds": 1 + seed % 2, "dragons": seed == 2}
    options["house_rules"] = {"starting_score": 9000} if seed == 3 else "standard"
    state, hands = usoneko.start("mahjong", seed=seed, **options), []
    while state.to_act:
        seat, known = state.to_act[0], len(state.view(None).events)
        state = state.apply(seat, FirstOpponent().act(state.view(seat)))
        for result in (each for each in to_data(state.view(None).events[known:]) if each["type"] == "result"):
            hands.append(as_entered(result, by_cards=len(hands) % 2))
            score = kept(*hands, **options)
            board, table, row = score["board"], state.table, score["rows"][-1]
            assert (score["problem"], tuple(board["scores"]), board["deposits"]) == (
                None,
                state.scores,
                table.deposits,
            )
            assert (board["dealer"], board["repeat"], bool(board["outcome"])) == (
                table.dealer,
                table.repeat,
                bool(state.outcome),
            )
            for each in range(players):
                moved = sum(
                    pay["points"] * ((pay["payee"] == each) - (pay["payer"] == each))
                    for pay in row["payments"]
                )
                assert moved == row["changes"][each]
            assert all(
                sum(value * count for value, count in pay["chips"]) == pay["points"]
                for pay in row["payments"]
            )
    assert hands and board["outcome"] == state.outcome.to_data()


def test_a_false_win_pays_everyone_and_the_hand_is_dealt_again():
    board = kept({"kind": "false_win", "offender": 1})["board"]
    assert (board["scores"], board["dealer"], board["repeat"]) == ([27000, 19000, 27000, 27000], 0, 0)


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        ({"winner": 1, "discarder": 1, "han": 1}, "own discard"),
        ({"winner": 4, "han": 1}, "no such player"),
        ({"winner": -1, "han": 1}, "no such player"),
        ({"winner": 1}, "give the han"),
        ({"winner": 1, "discarder": 0, "cards": {"hand": "123m567p46s33z", "win": "5s"}}, "no yaku"),
        ({"winner": 1, "cards": {"hand": "123m567p46s33z", "win": "7s"}}, "does not complete"),
    ],
)
def test_a_hand_that_cannot_be_is_named_and_the_earlier_ones_stand(hand, cause):
    score = kept({"kind": "draw", "ready": [0]}, {"kind": "win", **hand}, {"kind": "draw"})
    assert cause in score["problem"]["reason"] and len(score["rows"]) == 1


def test_a_correction_that_ends_the_match_leaves_later_hands_uncounted():
    score = kept({"kind": "win", "winner": 1, "discarder": 2, "han": 13}, {"kind": "draw"})
    assert score["board"]["outcome"]["reason"] == "bust" and "already over" in score["problem"]["reason"]


@pytest.mark.parametrize(
    ("question", "code", "words"),
    [
        ({"hand": "34m234p23466s"}, "win", "2 han and 2,000 points"),
        ({"hand": "34m234p23466s", "discards": "1z2m"}, "furiten", "You discarded 2m"),
        ({"hand": "34m234p23466s", "discards": "2m", "tsumo": True}, "win", "complete"),
        ({"hand": "34m234p23466s", "discards": "2m", "house_rules": "first-steps"}, "win", "complete"),
        ({"hand": "34m234p23466s", "passed": True}, "furiten", "until you have discarded"),
        ({"hand": "34m234p23466s", "passed": True, "riichi": True}, "furiten", "in this hand"),
        ({"hand": "46m123p567s33z"}, "no_yaku", "riichi beforehand"),
        ({"hand": "12m234p23466s"}, "not_complete", "it needs 3m"),
        ({"hand": "17m234p23466s"}, "not_complete", "2 good draws"),
    ],
)
def test_can_i_win(question, code, words):
    reply = can_i_win({"win": "5m", **question})
    assert (reply["yes"], reply["code"]) == (code == "win", code)
    assert words in str(Text.from_data(reply["text"]))


def test_a_fifth_copy_among_the_discards_is_refused():
    with pytest.raises(UsonekoError, match="5m"):
        can_i_win({"hand": "34m234p23466s", "win": "5m", "discards": "5555m"})
