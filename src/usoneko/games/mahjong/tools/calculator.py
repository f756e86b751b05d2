"""The hand calculator behind `usoneko hand` and the calculator page."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from usoneko.core.errors import NotationError, OptionError
from usoneko.core.options import one_of, refuse_unknown
from usoneko.core.text import Text, excerpt
from usoneko.games.mahjong.coach.coach_format import ChancesReply
from usoneko.games.mahjong.rules import house_rules
from usoneko.games.mahjong.rules.cards import COPIES, EAST, HAND_SIZE, NAMES, SOUTH, WINDS, Card, Cards, names
from usoneko.games.mahjong.rules.efficiency import rank_discards, tally
from usoneko.games.mahjong.rules.house_rules import HouseRules
from usoneko.games.mahjong.rules.notation import (
    check_in_deck,
    fold,
    read_card,
    read_cards,
    uses_japanese_convention,
)
from usoneko.games.mahjong.rules.obstacles import Obstacle
from usoneko.games.mahjong.rules.options import DRAWS_EACH, PLAYERS
from usoneko.games.mahjong.rules.points import shares
from usoneko.games.mahjong.rules.scoring import Situation, score
from usoneko.games.mahjong.rules.shanten import shanten, useful, waits
from usoneko.games.mahjong.rules.view_format import (
    CalculatorReply,
    CalculatorRequest,
    ElevenReply,
    Outlook,
    WinReply,
)

_SWITCHES = ("tsumo", "riichi", "double_riichi", "ippatsu", "last_card", "first_draw", "dragons")
_CARD_FIELDS = ("win", "indicator", "ura_indicator")
_WIND_WORDS = {word: EAST + place for place, word in enumerate(("east", "south", "west", "north"))}


class Question(NamedTuple):
    """A request, read and checked."""

    hand: Cards  # sorted
    win: Card | None
    situation: Situation
    dragons: bool
    players: int
    rules: HouseRules

    @property
    def seen(self) -> list[int]:
        return tally(self.hand, [] if self.situation.indicator is None else [self.situation.indicator])


def calculate(request: Mapping[str, Any]) -> CalculatorReply:
    """The answer to a `CalculatorRequest`."""
    return answer(read_question(request))


def read_question(request: Mapping[str, Any]) -> Question:
    refuse_unknown(request, CalculatorRequest.__annotations__)
    given = {name: value for name, value in request.items() if value is not None}
    on = {name: one_of(name, given.get(name, False), (False, True)) for name in _SWITCHES}
    written = _text("hand", given.get("hand", ""))
    singles = {name: _text(name, given[name]) for name in _CARD_FIELDS if name in given}
    bamboo = uses_japanese_convention(written)
    hand = tuple(sorted(read_cards(written)))
    cards = {name: read_card(text, bamboo=bamboo) for name, text in singles.items()}
    check_in_deck((*hand, *cards.values()), on["dragons"])
    _check_count(len(hand), "win" in cards)

    seat_wind, players = _read_seat(given)
    situation = Situation(
        tsumo=on["tsumo"] or on["first_draw"],
        riichi=on["riichi"] or on["double_riichi"],
        double_riichi=on["double_riichi"],
        ippatsu=on["ippatsu"],
        last_card=on["last_card"],
        first_draw=on["first_draw"],
        seat_wind=seat_wind,
        round_wind=_read_wind("round", given.get("round", NAMES[EAST])),
        indicator=cards.get("indicator"),
        ura_indicator=cards.get("ura_indicator"),
    )
    if "win" in cards and (contradiction := _contradiction(situation)):
        raise OptionError("impossible", contradiction)
    rules = house_rules.resolve(given.get("house_rules"))
    return Question(hand, cards.get("win"), situation, on["dragons"], players, rules)


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise OptionError("bad_option", Text("{name} must be text, such as 5m", name=name))
    return value


def _check_count(count: int, has_win: bool) -> None:
    if has_win and count != HAND_SIZE:
        text = Text("a hand has ten cards besides the winning one, but this has {count}", count=count)
        raise NotationError("wrong_count", text)
    if count not in (HAND_SIZE, HAND_SIZE + 1):
        text = Text("a hand has ten cards, or eleven after a draw, but this has {count}", count=count)
        raise NotationError("wrong_count", text)


def _read_wind(name: str, value: object) -> Card:
    written = _text(name, value)
    text = Text("{name} must be a wind, 1z to 4z, not “{value}”", name=name, value=excerpt(written))
    try:
        card = _WIND_WORDS.get(fold(written).strip()) or read_card(written)
    except NotationError as error:
        raise OptionError("bad_option", text) from error
    if card not in WINDS:
        raise OptionError("bad_option", text)
    return card


def _read_seat(given: Mapping[str, Any]) -> tuple[Card | None, int]:
    """The seat wind, and the number of players."""
    written = _text("seat", given.get("seat", NAMES[SOUTH]))
    wind = None if fold(written).strip() == "none" else _read_wind("seat", written)
    needed = len(WINDS) + 1 if wind is None else wind - EAST + 1
    players = one_of("players", given.get("players", max(needed, 4)), PLAYERS)
    if players < needed:
        text = Text("a table of {players} has no seat “{seat}”", players=players, seat=excerpt(written))
        raise OptionError("impossible", text)
    return wind, players


def _contradiction(at: Situation) -> Text | None:
    if at.ippatsu and not at.riichi:
        return Text("ippatsu needs riichi")
    if at.ura_indicator is not None and not at.riichi:
        return Text("ura-dora count only after riichi")
    if at.first_draw and (at.riichi or at.last_card):
        return Text("a win on the first draw cannot follow riichi or be on the last card")
    return None


def answer(question: Question) -> CalculatorReply:
    hand = question.hand
    if question.win is not None:
        return _win(question, question.win)
    if len(hand) > HAND_SIZE:
        return _eleven(question)
    outlook = _outlook(shanten(hand), useful(hand, question.dragons), question.seen)
    return {"kind": "ten", "hand": names(hand), **outlook}


def read_draws(question: Question, draws: object) -> int:
    """How many draws of one's own the chances are for."""
    if question.win is not None:
        raise OptionError("impossible", Text("a hand that has won has no chances left to work out"))
    if type(draws) is not int or not 1 <= draws <= DRAWS_EACH:
        text = Text("draws must be from 1 to {most}, not “{value}”", most=DRAWS_EACH, value=excerpt(draws))
        raise OptionError("bad_option", text)
    return draws


def chances(question: Question, draws: int) -> ChancesReply:
    """Win chances and expected points. This alone needs the engine, and so imports Numba."""
    from usoneko.games.mahjong.engine.analysis import chance_rows

    return {"draws": draws, "rows": chance_rows(question, draws)}


def _outlook(distance: int, kinds: Cards, seen: list[int]) -> Outlook:
    unseen = {NAMES[card]: COPIES - seen[card] for card in kinds}
    return {"shanten": distance, "useful": names(kinds), "unseen": unseen, "count": sum(unseen.values())}


def _eleven(question: Question) -> ElevenReply:
    hand, seen = question.hand, question.seen
    return {
        "kind": "eleven",
        "hand": names(hand),
        "shanten": shanten(hand),
        "discards": [
            {"card": NAMES[discard.card], **_outlook(discard.shanten, discard.useful, seen)}
            for discard in rank_discards(hand, question.dragons, seen)
        ],
    }


def _win(question: Question, win: Card) -> WinReply:
    hand, _, at, _, players, rules = question
    worth = score(hand, win, at, rules)
    if worth is None:
        if wanted := names(waits(hand)):
            text = Text(
                "{card} does not complete this hand, which waits on {waits}", card=NAMES[win], waits=wanted
            )
        else:
            text = Text("{card} does not complete this hand, which is not ready", card=NAMES[win])
        raise OptionError("not_complete", text)
    payments = shares(worth.points, worth.dealer, at.tsumo, players) if worth.han else []
    obstacle = Obstacle("no_yaku", (win,), "riichi" if rules.han["riichi"] else None)
    return {
        "kind": "win",
        "hand": names(hand),
        "win": NAMES[win],
        **worth.to_data(),
        "payments": payments,
        "total": sum(share["count"] * share["points"] for share in payments),
        "why": None if worth.han else obstacle.to_data(),
    }
