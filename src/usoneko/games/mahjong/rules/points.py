"""Who pays what, and who ranks where."""

from collections.abc import Sequence

from usoneko.games.mahjong.rules.view_format import Share, Standing

DEPOSIT = 1000
NOT_READY_TOTAL = {2: 1000, 3: 2000, 4: 3000, 5: 3600}  # by the number of players


def _part(points: int, shares: int, of: int) -> int:
    """Rounded up to a multiple of 100."""
    return -(-points * shares // (of * 100)) * 100


def shares(points: int, dealer: bool, tsumo: bool, players: int) -> list[Share]:
    """How a hand's points are paid. `dealer` says whether the winner deals."""
    if not tsumo:
        return [{"payer": "discarder", "count": 1, "points": points}]
    if dealer:
        return [{"payer": "non_dealer", "count": players - 1, "points": _part(points, 1, players - 1)}]
    result: list[Share] = [{"payer": "dealer", "count": 1, "points": _part(points, 2, players)}]
    if players > 2:
        result.append({"payer": "non_dealer", "count": players - 2, "points": _part(points, 1, players)})
    return result


def win_changes(points: int, winner: int, discarder: int | None, dealer: int, players: int) -> list[int]:
    """By seat, without deposits. `discarder` is None on tsumo."""
    owed = {s["payer"]: s["points"] for s in shares(points, winner == dealer, discarder is None, players)}
    changes = [0] * players
    for seat in range(players):
        if seat == discarder:
            changes[seat] = -owed["discarder"]
        elif discarder is None and seat != winner:
            changes[seat] = -owed["dealer" if seat == dealer else "non_dealer"]
    changes[winner] = -sum(changes)
    return changes


def draw_changes(ready: Sequence[bool]) -> list[int]:
    """By seat, when the hand is drawn."""
    players, takers = len(ready), sum(ready)
    if takers in (0, players):
        return [0] * players
    total = NOT_READY_TOTAL[players]
    return [total // takers if is_ready else -(total // (players - takers)) for is_ready in ready]


def ranking(scores: Sequence[int]) -> list[int]:
    """The seats from first place to last. Equal scores rank by seat."""
    return sorted(range(len(scores)), key=lambda seat: -scores[seat])


def standings(scores: Sequence[int]) -> list[Standing]:
    return [
        {"rank": rank, "seat": seat, "score": scores[seat]} for rank, seat in enumerate(ranking(scores), 1)
    ]
