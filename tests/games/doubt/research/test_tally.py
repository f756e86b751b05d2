import usoneko
from usoneko.games.doubt.research.tally import study_tally


def test_a_known_game_is_counted():
    state = usoneko.start("doubt", pieces="1223K", best_of=1)
    steps = [
        (0, "setup 1223K"),
        (1, "setup 1223K"),
        (0, "a1-a3"),  # a lie that gets through
        (1, "b5-b3"),  # true
        (0, "doubt"),
        (1, "remove c1"),
        (0, "b1-b2"),  # a lie that is caught
        (1, "doubt"),
        (1, "b3-c3"),  # a lie by a shown piece, so no blind doubt could find it
        (0, "e1-e3"),  # the king lies
        (1, "doubt"),
    ]
    for seat, action in steps:
        state = state.apply(seat, action)
    assert study_tally(state) == {
        "winner": 1,
        "reason": "king_doubted",
        "games": 1,
        "moves": [3, 2],
        "lies": [3, 1],
        "doubts": [1, 2],
        "right_doubts": [0, 2],
        "by_game": [
            {
                "reason": "king_doubted",
                "length": 5,
                "hidden_moves": [1, 2, 3, 5],
                "hidden_lies": 3,
                "hidden_king_lies": 1,
            }
        ],
    }
