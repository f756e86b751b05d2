"""Why an advised action is good, in a sentence."""

from usoneko.core.text import Text
from usoneko.games.doubt.coach.advice import Advice
from usoneko.games.doubt.rules.actions import Drop, Move, Remove, parse
from usoneko.games.doubt.rules.options import KING, RANGES

_LIKELY_KING = 0.25
_REAL_DANGER = 0.3


def percent(chance: float) -> int:
    """Rounded, but never to a certainty that it is not."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)


def named(action: str) -> Text | str:
    """An action as it reads in a sentence."""
    if action.startswith("remove "):
        return Text("removing {square}", square=action.removeprefix("remove "))
    return Text("a doubt") if action == "doubt" else action


def why_best(advice: Advice) -> Text:
    action = parse(advice.best)
    if advice.win:
        walking = isinstance(action, Move) and action.origin == advice.heuristics.king
        if walking and advice.kings.get(str(getattr(action, "target", ""))) != 1:
            return Text("Nothing can stop your king from reaching its goal.")
        return Text("That piece is the king, so this wins the game.")
    match action:
        case Remove(target):
            royal = advice.kings.get(str(target), 0)
            if royal >= _LIKELY_KING or royal == max(advice.kings.values()):
                return Text("That piece is the king {percent}% of the time.", percent=percent(royal))
            return Text("Losing that piece hurts your opponent most.")
        case Move() | Drop():
            return _why_urgent(advice, action) or _why_useful(advice, action)
    return _why_doubt(advice)


def _why_doubt(advice: Advice) -> Text:
    doubting, last = advice.doubting, advice.view.last
    assert doubting is not None
    assert last is not None
    if doubting.if_trusted is None:
        return Text("You have no move, so you must doubt.")
    royal = advice.kings.get(str(last.target), 0)
    if royal >= _LIKELY_KING and last.distance > 1:
        return Text(
            "That move is a lie {percent}% of the time, and the piece is the king {king}% of the time.",
            percent=percent(doubting.lie_chance),
            king=percent(royal),
        )
    return Text(
        "That move is a lie {percent}% of the time, which is worth the risk.",
        percent=percent(doubting.lie_chance),
    )


def _why_urgent(advice: Advice, action: Move | Drop) -> Text | None:
    heuristics = advice.heuristics
    if action.target in heuristics.enemies:
        royal = advice.kings.get(str(action.target), 0)
        if royal >= _LIKELY_KING:
            return Text(
                "It captures a piece that is the king {percent}% of the time.", percent=percent(royal)
            )
        return Text("It captures a piece.")
    if advice.evaluation.race_loss.max() - advice.race_loss(str(action)) >= _LIKELY_KING / 2:
        return Text("It blocks the road of a piece that may be the king.")
    if (
        isinstance(action, Move)
        and heuristics.danger[action.origin] - heuristics.danger[action.target] >= _REAL_DANGER
    ):
        if action.origin == heuristics.king:
            return Text("It takes your king out of danger.")
        return Text("It takes a piece out of danger.")
    return None


def _why_useful(advice: Advice, action: Move | Drop) -> Text:
    heuristics, view = advice.heuristics, advice.view
    if isinstance(action, Drop):
        face, nearer, lie = action.face, False, False
    else:
        face, lie = view.board[action.origin].face or KING, view.is_lie(action)
        nearer = heuristics.steps(action.target, heuristics.seat) < heuristics.steps(
            action.origin, heuristics.seat
        )
    if face == KING and lie:
        return Text("A lie gains time for your king, and hides what it is.")
    if face == KING:
        return Text("It brings your king nearer its goal.") if nearer else Text("It keeps your king safe.")
    reach = RANGES[face]
    clear = [
        ray for ray in heuristics.rays(action.target) if not any(s in view.board for s in ray[: reach - 1])
    ]
    attacked = [ray[reach - 1] for ray in clear if len(ray) >= reach]
    if any(square in heuristics.enemies for square in attacked):
        return Text("It attacks a piece, and the answer may show what that piece is.")
    if any(heuristics.steps(square, 1 - heuristics.seat) == 1 for square in attacked):
        return Text("It guards a square beside your opponent's goal.")
    if lie:
        return Text("It is a lie that is unlikely to be doubted, and it disguises the piece.")
    return (
        Text("It improves a piece, and a doubt would cost your opponent.")
        if nearer
        else Text("It is a solid move.")
    )
