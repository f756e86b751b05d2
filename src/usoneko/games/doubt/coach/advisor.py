"""Hints and reviews for Doubt Chess. `review_format` describes their JSON."""

from collections.abc import Callable, Sequence
from typing import cast

from usoneko.core.advice import your
from usoneko.core.game import Hint
from usoneko.core.options import check_seat
from usoneko.core.text import Json, Text
from usoneko.games.doubt.bots.network_player import BARE, NetworkPlayer
from usoneko.games.doubt.coach import reasons
from usoneko.games.doubt.coach import review as reviewing
from usoneko.games.doubt.coach.advice import Advice
from usoneko.games.doubt.coach.odds import uncertain_percent
from usoneko.games.doubt.coach.reasons import percent
from usoneko.games.doubt.coach.review_format import DoubtChance, HintDetails, Point, Review
from usoneko.games.doubt.rules.match import Match
from usoneko.games.doubt.rules.position import Phase
from usoneko.games.doubt.rules.view import View

_BARS = "▁▂▃▄▅▆▇█"


def hint(view: View) -> Hint:
    if view.phase is Phase.SETUP:
        reason = Text("Here is one good set-up. Vary yours, so that nobody learns where your king starts.")
        return Hint(str(NetworkPlayer(BARE, seed=0, effort=0).act(view)), reason)
    advice = Advice(view)
    told = reasons.hint(advice)
    details = HintDetails(
        facts=told["facts"],
        marks=told["marks"],
        chance=advice.choice(advice.best)["chance"],
        choices=advice.choices,
        equals=advice.equals,
        kings=advice.kings,
    )
    if doubting := advice.doubting:
        details["lie_chance"], details["doubt_worth"] = doubting.lie_chance, doubting.worth
    return Hint(advice.best, reasons.reason(told), dict(details))


def review(state: Match, seat: int, progress: Callable[[float], None]) -> Json:
    check_seat(seat, 2)
    return dict(reviewing.review(state, seat, progress))


def review_lines(review: Json) -> Sequence[Text]:
    found = cast(Review, review)
    if not found["decisions"]:
        return [Text("There are no moves to review yet.")]
    lines = []
    for number in sorted({point["game"] for point in found["graph"]}):
        lines += _graph_lines(
            found["seat"], number, [each for each in found["graph"] if each["game"] == number]
        )
    if found["moments"]:
        lines.append(Text("The moments that mattered most:"))
    for moment in found["moments"]:
        reason = Text.from_data(moment["reason"])
        lines.append(Text("  Step {step}. {reason}", step=moment["step"] + 1, reason=reason))
    if found["doubts"]:
        lines += [Text("Chances to doubt:"), *map(_doubt_line, found["doubts"])]
    habits = found["habits"]
    return [
        *lines,
        Text("Moves: {moves}. Lies: {lies}. Lies caught: {caught}.", **habits),
        Text("Chances to doubt: {chances_to_doubt}. Doubts: {doubts}. Right: {right_doubts}.", **habits),
        Text("Lies let through: {lies_missed}.", **habits),
    ]


def _bars(chances: Sequence[float]) -> str:
    return "".join(_BARS[round(chance * (len(_BARS) - 1))] for chance in chances)


def _graph_lines(seat: int, number: int, points: Sequence[Point]) -> list[Text]:
    lines = [
        Text(
            "Game {number}, {your} chance of winning: {bars}",
            your=your(seat),
            number=number,
            bars=_bars([p["chance"] for p in points]),
        )
    ]
    if suspicions := [point["suspicion"] for point in points if point["suspicion"] is not None]:
        lines.append(
            Text(
                "Game {number}, suspicion on {your} king: {bars} (at most {percent}%)",
                your=your(seat),
                number=number,
                bars=_bars(suspicions),
                percent=100 if max(suspicions) == 1 else uncertain_percent(max(suspicions)),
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
        choice=Text("Doubted.") if chance["doubted"] else Text("Not doubted."),
    )
