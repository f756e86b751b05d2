"""The Half Mahjong lesson, for someone who has never seen a tile. It has two players and no dora."""

from collections import Counter
from collections.abc import Callable, Mapping

from usoneko.core.keys import new_key
from usoneko.core.lesson import Exercise, Lesson, only
from usoneko.core.text import Text, text_in
from usoneko.games.mahjong import game
from usoneko.games.mahjong.rules.cards import deck, names
from usoneko.games.mahjong.rules.notation import read_cards
from usoneko.games.mahjong.rules.referee import State
from usoneko.games.mahjong.rules.view import View

_FAR_FROM_READY = "147m147p17s24z"
_NO_YAKU = "123m77m555p23s"  # waits on 1s and 4s
_A_TURN_EACH = ("discard 4z", "discard 2p")  # so that nothing happens on a first draw, which has its own yaku


def _dealt(hand: str, draws: str, opponent: str = _FAR_FROM_READY) -> State:
    top = [*read_cards(hand), *read_cards(opponent), *read_cards(draws)]
    wall = "".join(names([*top, *(Counter(deck(dragons=False)) - Counter(top)).elements()]))
    return game.start(new_key("lesson"), {"players": 2, "house_rules": {"dora": False}, "walls": [wall]})


def _discarding(
    card: str, otherwise: Text, particular: Mapping[str, Text] | None = None
) -> Callable[[View, str], Text | None]:
    """Right with or without riichi. `particular` answers some wrong cards better than `otherwise` does."""

    def objection(view: View, action: str) -> Text | None:
        chosen = action.split()[-1]
        return None if chosen == card else (particular or {}).get(chosen, otherwise)

    return objection


_EXERCISES = (
    Exercise(
        text_in("lesson", "Sets"),
        Text(
            "A set is a run in one suit, like 1m 2m 3m, or three alike, like 5p 5p 5p. Each turn you "
            "draw a card and discard one. Discard the card that is furthest from a set."
        ),
        _dealt("12367m555p23s", "3z"),
        (),
        "discard 3z",
        _discarding(
            "3z",
            Text("That card is already in a set. Look for one with no neighbour and no twin."),
            dict.fromkeys(
                ("6m", "7m", "2s", "3s"),
                Text("That card has a neighbour, so one more would make a run. Look for one that is alone."),
            ),
        ),
        Text("Right. 3z is a wind. Winds have no numbers, so they make no runs."),
    ),
    Exercise(
        text_in("lesson", "The pair, and being ready"),
        Text(
            "A complete hand is three sets and a pair. You just drew a pair, 7m 7m. Discard so that "
            "you are one card short."
        ),
        _dealt("12367m555p23s", "4z2p7m"),
        _A_TURN_EACH,
        "discard 6m",
        _discarding(
            "6m", Text("Keep your two sets, the pair 7m 7m, and 2s 3s for a third set. What is left?")
        ),
        Text("Now you are ready: 1s or 4s would complete your hand."),
    ),
    Exercise(
        text_in("lesson", "Tsumo"),
        Text("You drew 4s: three sets and a pair! Winning on your own draw is called tsumo. Press it."),
        _dealt(_NO_YAKU, "4z2p4s"),
        _A_TURN_EACH,
        "tsumo",
        only("tsumo", Text("No need to discard: 2s 3s 4s is your third set. Press Tsumo.")),
        Text("You win the hand. On a tsumo, everyone else pays."),
    ),
    Exercise(
        text_in("lesson", "Ron"),
        Text(
            "You hold 3s 4s, and your opponent has discarded 5s. Winning on a discard is called ron. Take it."
        ),
        _dealt("234m66m555p34s", "4z5s"),
        ("discard 4z", "discard 5s"),
        "ron",
        only("ron", Text("Passing lets the win go by. 5s completes your hand: press Ron.")),
        Text("On a ron, the discarder pays it all. So discards can be dangerous!"),
    ),
    Exercise(
        text_in("lesson", "Riichi"),
        Text(
            "A win also needs a yaku, a reason to score, and this ready hand has none for ron. "
            "Declaring riichi is a yaku. Press Riichi, and discard 3z."
        ),
        _dealt(_NO_YAKU, "4z2p3z"),
        _A_TURN_EACH,
        "riichi 3z",
        only("riichi 3z", Text("Press Riichi first, and then discard 3z.")),
        Text(
            "You bet 1,000 points and your hand is locked, but now 1s or 4s wins. When unsure, declare "
            "riichi."
        ),
    ),
    Exercise(
        text_in("lesson", "Yaku: all simples"),
        Text("A hand with only the numbers 2 to 6 has the yaku tanyao. Get ready in the way that earns it."),
        _dealt("234m45666p13s", "4z2p5s"),
        _A_TURN_EACH,
        "discard 1s",
        _discarding(
            "1s",
            Text("That breaks up your hand. Which card is not between 2 and 6?"),
            {"5s": Text("That is ready too, but it keeps 1s, so it is not tanyao.")},
        ),
        Text("Tanyao is worth 1 han. Yaku add up, and each of the first few han doubles your points."),
    ),
    Exercise(
        text_in("lesson", "Yaku: one suit, and winds"),
        Text(
            "One suit plus winds is honitsu, worth 3 han. Your own wind's triplet, 1z 1z 1z, is a yaku "
            "too. Keep both."
        ),
        _dealt("1234567p111z", "4z2m6s"),
        ("discard 4z", "discard 2m"),
        "discard 6s",
        _discarding("6s", Text("Honitsu allows only one suit. Which card is neither circles nor a wind?")),
        Text("A big hand! You need not memorise yaku: every result names and explains them."),
    ),
    Exercise(
        text_in("lesson", "Furiten"),
        Text(
            "You may not ron if one of your winning cards is among your own discards. That is furiten. You "
            "discarded 1s earlier: get ready without it."
        ),
        _dealt("234m66m555p1s3z", "3s2p2s3p5s"),
        ("discard 1s", "discard 2p", "discard 3z", "discard 3p"),
        "discard 2s",
        _discarding(
            "2s",
            Text("That does not leave you ready. Choose between 2s and 5s."),
            {"5s": Text("Then 2s 3s waits on 1s or 4s. You discarded 1s, so you could not ron on either.")},
        ),
        Text("Now you wait on 4s alone, which you have not discarded, so you can ron."),
    ),
    Exercise(
        text_in("lesson", "Safe cards"),
        Text(
            "Your opponent declared riichi, and you are far from ready. Furiten binds them too. "
            "Discard a safe card."
        ),
        _dealt("147m26p257s34z", "7p6p1p1z3m", opponent="123567m34s22z"),
        ("discard 7p", "discard 6p", "discard 1p", "riichi 1z"),
        "discard 6p",
        _discarding(
            "6p", Text("They might be waiting on that. Look for a card that they have discarded themselves.")
        ),
        Text("They discarded 6p, so they can never ron on it. Giving up a weak hand is good play."),
    ),
)

LESSON = Lesson(
    _EXERCISES,
    (
        Text("Keep pairs and neighbours, and discard lone winds first."),
        Text("Each hand has a bonus card, the dora. It adds 1 han, but is not a yaku."),
        Text(
            "The table shows what you are waiting on, and says why if you cannot win. Ask for a hint "
            "any time."
        ),
        Text("A match is several hands, and the highest score wins."),
    ),
)
