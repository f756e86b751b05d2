"""Hints and reviews for Doubt Chess. `review_format` describes their JSON."""

from collections.abc import Callable, Sequence
from typing import cast

from usoneko.core.game import Hint
from usoneko.core.options import check_seat
from usoneko.core.text import Json, Text
from usoneko.games.doubt.bots.network_player import BARE, NetworkPlayer
from usoneko.games.doubt.coach import review as reviewing
from usoneko.games.doubt.coach.advice import Advice
from usoneko.games.doubt.coach.reasons import named, percent, why_best
from usoneko.games.doubt.coach.review_format import DoubtChance, HintDetails, Point, Review
from usoneko.games.doubt.rules.match import Match
from usoneko.games.doubt.rules.position import Phase
from usoneko.games.doubt.rules.view import View

_EQUALS_NAMED = 2
_WORTH_MENTIONING = 0.4  # a chance of a lie at which a player may wonder why not to doubt
_BARS = "▁▂▃▄▅▆▇█"


def hint(view: View) -> Hint:
    if view.phase is Phase.SETUP:
        reason = Text("Here is one good set-up. Vary yours, so that nobody learns where your king starts.")
        return Hint(str(NetworkPlayer(BARE, seed=0, effort=0).act(view)), reason)
    advice = Advice(view)
    details = HintDetails(
        chance=advice.choice(advice.best)["chance"],
        choices=advice.choices,
        equals=advice.equals,
        kings=advice.kings,
    )
    reason = why_best(advice)
    if doubting := advice.doubting:
        details["lie_chance"], details["doubt_worth"] = doubting.lie_chance, doubting.worth
        if advice.best != "doubt" and doubting.clear and doubting.lie_chance >= _WORTH_MENTIONING:
            reason = Text(
                "{why} The last move is a lie {percent}% of the time, but a doubt would gain less.",
                why=reason,
                percent=percent(doubting.lie_chance),
            )
    if not advice.win and (others := advice.equals[1 : 1 + _EQUALS_NAMED]):
        reason = Text("{why} About as good: {others}.", why=reason, others=[named(name) for name in others])
    return Hint(advice.best, reason, dict(details))


def review(state: Match, seat: int, progress: Callable[[float], None]) -> Json:
    check_seat(seat, 2)
    return dict(reviewing.review(state, seat, progress))


def review_lines(review: Json) -> Sequence[Text]:
    found = cast(Review, review)
    if not found["decisions"]:
        return [Text("There are no moves to review yet.")]
    lines = []
    for number in sorted({point["game"] for point in found["graph"]}):
        lines += _graph_lines(number, [point for point in found["graph"] if point["game"] == number])
    played = {decision["step"]: decision["played"]["action"] for decision in found["decisions"]}
    if found["moments"]:
        lines.append(Text("The moments that mattered most:"))
    for moment in found["moments"]:
        step, reason = moment["step"], Text.from_data(moment["reason"])
        lines.append(
            Text(
                "  Step {step}, {action}: {reason}", step=step + 1, action=named(played[step]), reason=reason
            )
        )
    if found["doubts"]:
        lines += [Text("Your chances to doubt:"), *map(_doubt_line, found["doubts"])]
    habits = found["habits"]
    return [
        *lines,
        Text("Your moves: {moves}. Lies: {lies}. Lies caught: {caught}.", **habits),
        Text("Chances to doubt: {chances_to_doubt}. Doubts: {doubts}. Right: {right_doubts}.", **habits),
        Text("Lies that you let through: {lies_missed}.", **habits),
    ]


def _bars(chances: Sequence[float]) -> str:
    return "".join(_BARS[round(chance * (len(_BARS) - 1))] for chance in chances)


def _graph_lines(number: int, points: Sequence[Point]) -> list[Text]:
    lines = [
        Text(
            "Game {number}, your chance of winning: {bars}",
            number=number,
            bars=_bars([p["chance"] for p in points]),
        )
    ]
    if suspicions := [point["suspicion"] for point in points if point["suspicion"] is not None]:
        lines.append(
            Text(
                "Game {number}, suspicion on your king: {bars} (at most {percent}%)",
                number=number,
                bars=_bars(suspicions),
                percent=percent(max(suspicions)),
            )
        )
    return lines


def _doubt_line(chance: DoubtChance) -> Text:
    advice = {
        "doubt": Text("doubting was better"),
        "trust": Text("trusting was better"),
        "either": Text("about equal"),
    }
    return Text(
        "  Step {step}, {move}: {percent}% a lie; a doubt was worth {worth} points ({advice}). {choice}",
        step=chance["step"] + 1,
        move=chance["move"],
        percent=percent(chance["lie_chance"]),
        worth=f"{round(100 * chance['worth']):+d}",
        advice=advice[chance["advice"]],
        choice=Text("You doubted.") if chance["doubted"] else Text("You trusted it."),
    )
