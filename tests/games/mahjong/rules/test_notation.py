import pytest

from usoneko import NotationError
from usoneko.games.mahjong.rules.actions import read_action
from usoneko.games.mahjong.rules.cards import write_hand
from usoneko.games.mahjong.rules.notation import read_cards


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("123m456p77s111z", "123m456p77s111z"),
        (" 123M\t456P, 7s 7s 1 1 1 Z\n", "123m456p77s111z"),
        ("m123p456s77z111", "123m456p77s111z"),
        ("M123 P456 東東東", "123m456p111z"),
        ("東南西北白發発中", "12345667z"),
        ("一二三①②③１２３", "123m123p123s"),
        ("１２３ 一二三 ①②③ 東東", "123m123p123s11z"),
        ("123 456 ①②③", "123p123456s"),
        ("123①②③", "123p123s"),
        ("１２３４５６東東", "123456s11z"),
        ("１２３ｍ　４５６Ｐ", "123m456p"),
        ("一萬二萬 三筒 45索", "12m3p45s"),
        ("🀇🀈🀉🀙🀟🀐🀖🀀🀁🀂🀃🀆🀅🀄\ufe0f", "123m17p17s1234567z"),
        ("\ufeff123m\u200b\uf963", "123m4z"),
    ],
)
def test_hands_as_people_write_them(text, clean):
    assert write_hand(read_cards(text)) == clean


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("789m", "no 8m: Half Mahjong has no 8s or 9s"),
        ("九", "no 9m"),
        ("⑧", "no 8p"),
        ("🀘", "no 9s"),
        ("406p", "no red fives"),
        ("8z", "honours are 1z to 7z"),
        ("123m456", "“456” have no suit"),
        ("123m 456 77s", "“456” have no suit"),
        ("m123 456 s77", "“456” have no suit"),
        ("１２３４５６", "have no suit"),
        ("123東東東", "have no suit"),
        ("一二三123p456", "“456” have no suit"),
        ("m123p456s", "“s” has no digits"),
        ("123m p456", "“p” has no digits"),
        ("①②③m", "“m” has no digits"),
        ("1-3m", "have no suit"),
        ("12m²", "“²” is not a card"),
        ("\x1b[2J", "“\ufffd” is not a card"),
        ("1m" * 501, "at most 1000 characters"),
    ],
)
def test_what_is_unclear_is_refused_with_the_cause(text, cause):
    with pytest.raises(NotationError) as caught:
        read_cards(text)
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        (" DISCARD  5M ", "discard 5m"),
        ("ｒｉｉｃｈｉ　５ｐ", "riichi 5p"),
        ("discard 東", "discard 1z"),
        ("discard⑤", "discard 5p"),
        ("打發", "discard 6z"),
        ("Tsumo\n", "tsumo"),
        ("ﾛﾝ", "ron"),
    ],
)
def test_actions_are_read_forgivingly(text, clean):
    assert read_action(text) is read_action(clean)
    assert str(read_action(text)) == clean


@pytest.mark.parametrize(
    "text", ["", "discard", "discard 5", "discard 55m", "discard 8m", "pon", "ron 5m", None, 5]
)
def test_misspelled_actions(text):
    with pytest.raises(NotationError):
        read_action(text)
