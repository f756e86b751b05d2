from itertools import permutations

import pytest

import usoneko
from usoneko.games.doubt.rules.actions import parse
from usoneko.games.doubt.rules.setups import Setups


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        *[
            (typed, "e1-e3")
            for typed in ("e1e3", "E1xE3", " e1 - e3 ", "ｅ１－ｅ３", "e1–e3", "e1 e3", "e1ーe3")
        ],
        ("a10j10", "a10-j10"),
        ("SETUP 2 3 1 3 k", "setup 2313K"),
        ("ダウト", "doubt"),
        ("Remove E9", "remove e9"),
        ("２＠ｅ５", "2@e5"),
    ],
)
def test_actions_are_read_as_people_type_them(typed, clean):
    assert str(parse(typed)) == clean


@pytest.mark.parametrize(
    "typed", ["", "e1", "?@e5", "4@e5", "setup 1234K", "trust", "e1-e3-e5", "e1-e3" * 999]
)
def test_bad_spelling_is_not_an_illegal_move(typed):
    with pytest.raises(usoneko.NotationError):
        usoneko.start("doubt").apply(0, typed)


def test_set_ups_are_every_order_once():
    assert [setup.faces for setup in Setups("11223K")] == sorted({"".join(p) for p in permutations("11223K")})
    assert len(usoneko.start("doubt").legal(0)) == 16800


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"pieces": "123K"}, "5 to 12 pieces, not 4"),
        ({"pieces": "1123KK"}, "one king"),
        ({"pieces": "11234K"}, "written with 1, 2, 3 and K"),
        ({"best_of": 2}, "best_of must be one of 1, 3"),
        ({"best_of": True}, "best_of must be one of 1, 3"),
        ({"drops": "no"}, "drops must be one of false, true"),
        ({"edition": "dogs"}, "cats, classic"),
        ({"drop": True}, "no option “drop”"),
    ],
)
def test_bad_options_name_the_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        usoneko.start("doubt", **options)
