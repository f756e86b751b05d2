"""Settles whether a hand may win on a card, in words for a beginner."""

from usoneko.core.advice import paragraph
from usoneko.core.errors import OptionError
from usoneko.core.options import one_of
from usoneko.core.text import Json, Text
from usoneko.core.views import to_data
from usoneko.games.mahjong.rules.cards import NAMES, Card, Cards, names
from usoneko.games.mahjong.rules.notation import check_in_deck, read_cards
from usoneko.games.mahjong.rules.shanten import shanten, useful, waits
from usoneko.games.mahjong.tools.calculator import Question, WinReply, answer, read_question


def can_i_win(request: Json) -> Json:
    """The calculator's fields, with the player's own `discards`, and `passed` if they let a win go by."""
    question = read_question(
        {name: value for name, value in request.items() if name not in ("discards", "passed")}
    )
    if question.win is None:
        raise OptionError("bad_option", Text("give the ten cards of the hand, and the card to win on"))
    discards = read_cards(str(request["discards"])) if request.get("discards") else ()
    check_in_deck((*question.hand, question.win, *discards), question.options.dragons)
    passed = one_of("passed", request.get("passed", False), (False, True))
    if question.win not in waits(question.hand):
        return _no("not_complete", _incomplete(question, question.win))
    reply = answer(question)
    assert isinstance(reply, WinReply)
    if (
        question.options.house_rules.furiten
        and not question.situation.tsumo
        and (why := _furiten(question, discards, passed))
    ):
        return _no(
            "furiten",
            paragraph([why, Text("You can still win by drawing the card yourself.")])
            if _wins_by_tsumo(question)
            else why,
        )
    if reply.why:
        return _no("no_yaku", _no_yaku(question))
    text = Text(
        "The hand is complete, for {han} han and {points} points.", han=reply.han, points=f"{reply.points:,}"
    )
    return {"yes": True, "code": "win", "text": text.to_data(), "score": to_data(reply)}


def _no(code: str, text: Text) -> Json:
    return {"yes": False, "code": code, "text": text.to_data(), "score": None}


def _scores(question: Question, **changes: bool) -> bool:
    reply = answer(question._replace(situation=question.situation._replace(**changes)))
    return isinstance(reply, WinReply) and not reply.why


def _wins_by_tsumo(question: Question) -> bool:
    return _scores(question, tsumo=True)


def _incomplete(question: Question, card: Card) -> Text:
    hand = question.hand
    opening = Text("With {card}, these are not yet three sets and a pair.", card=NAMES[card])
    if wanted := waits(hand):
        return paragraph(
            [opening, Text("The hand is one card short: it needs {cards}.", cards=names(wanted))]
        )
    lacking = Text(
        "The ten cards are {count} good draws from a win. These would help: {cards}.",
        count=shanten(hand) + 1,
        cards=names(useful(hand, question.options.dragons)),
    )
    return paragraph([opening, lacking])


def _furiten(question: Question, discards: Cards, passed: bool) -> Text | None:
    if own := [card for card in waits(question.hand) if card in discards]:
        return Text(
            "You discarded {cards}, which would complete this hand, so you may not win on anyone’s "
            "discard (furiten).",
            cards=names(own),
        )
    if passed and question.situation.riichi:
        return Text(
            "You let a winning card go by after riichi, so you may not win on a discard in this hand "
            "(furiten)."
        )
    if passed:
        return Text(
            "You let a winning card go by, so you may not win on a discard until you have discarded "
            "(furiten)."
        )
    return None


def _no_yaku(question: Question) -> Text:
    said = [
        Text("The hand is complete, but it has no yaku: a win needs at least one, and dora do not count.")
    ]
    if not question.situation.riichi and _scores(question, riichi=True):
        said.append(Text("Declaring riichi beforehand would have given you one."))
    if not question.situation.tsumo and _wins_by_tsumo(question):
        said.append(Text("You can still win by drawing the card yourself."))
    return paragraph(said)
