import random

from tests.helpers import vectors
from usoneko.games.mahjong.engine.engine import initial_state, pack
from usoneko.games.mahjong.engine.han import hand_han
from usoneko.games.mahjong.engine.public_state import YAKU
from usoneko.games.mahjong.engine.suits import tables
from usoneko.games.mahjong.rules.cards import EAST, SOUTH
from usoneko.games.mahjong.rules.notation import read_card, read_cards
from usoneko.games.mahjong.rules.options import read_options
from usoneko.games.mahjong.rules.scoreboard import Scoreboard
from usoneko.games.mahjong.rules.scoring import Situation, score
from usoneko.games.mahjong.rules.yaku import BY_ID

RARE = [
    ("17m17p17s1234z", "4z"),
    ("555666777z1m", "1m"),
    ("55566677z11m", "7z"),
    ("55566677z12m", "3m"),
    ("1112223334z", "4z"),
    ("1112225556z", "6z"),
    ("111777m1117p", "7p"),
    ("22334466s66z", "6z"),
    ("22233344m55p", "4m"),
    ("1112223334m", "4m"),
    ("333m333p33s11z", "3s"),
]


def test_the_kernel_knows_every_yaku():
    assert sorted(YAKU) == sorted(BY_ID)


def test_han_agree_with_the_referee_under_any_house_rules():
    dice = random.Random(1)
    cases = [(case["hand"], case["win"]) for case in vectors("mahjong_wins")] + RARE * 20
    houses = [{}, *({"yaku": {name: dice.choice((0, 0, 1, 1, 2, 3)) for name in YAKU}} for _ in range(6))]
    for house in houses:
        options, _ = read_options({"players": 5, "dragons": True, "house_rules": house})
        public = initial_state(options)
        for written, win in cases:
            hand, card, seat = read_cards(written), read_card(win), dice.randrange(5)
            public["dealer"], prevailing = dice.randrange(5), dice.choice((EAST, SOUTH))
            public["round"] = prevailing - EAST
            board = Scoreboard((0,) * 5, rounds=1, dealer=int(public["dealer"]))
            at = Situation(seat_wind=board.wind(seat), round_wind=prevailing)
            worths = [
                score(hand, card, at._replace(tsumo=tsumo), options.house_rules) for tsumo in (True, False)
            ]
            expected = tuple(min(13, worth.han) for worth in worths)
            assert hand_han(tables(), public, seat, pack((*hand, card)), card) == expected, (written, win)
