"""What happened in a finished match of Doubt Chess, as counts. Lists are by seat."""

from collections import Counter

from usoneko.core.game import State
from usoneko.core.text import Json


def tally(state: State) -> Json:
    assert state.outcome is not None
    events = list(state.view(None).events)
    ends = [event for event in events if event["type"] == "end"]

    def by_seat(kind: str, flag: str = "type") -> list[int]:
        counts = Counter(event["seat"] for event in events if event["type"] == kind and event[flag])
        return [counts[0], counts[1]]

    lies = Counter(events[index]["seat"] for end in ends for index in end["lies"])
    return {
        "winner": state.outcome.winner,
        "reason": state.outcome.reason.value,
        "games": len(ends),
        "moves": by_seat("move"),
        "lies": [lies[0], lies[1]],
        "doubts": by_seat("doubt"),
        "right_doubts": by_seat("doubt", "lied"),
    }


def study_tally(state: State) -> Json:
    """The same, with the detail that the balance study needs."""
    games: list[Json] = []
    shown: set[int] = set()
    blind: dict[int, tuple[int, int]] = {}  # by event: the number and piece of each move that left it hidden
    count = 0
    for index, event in enumerate(state.view(None).events):
        if event["type"] in ("move", "drop"):
            count += 1
        if event["type"] in ("move", "doubt") and event["face"]:
            shown.add(event["id"])
        if event["type"] == "move" and event["id"] not in shown:
            blind[index] = count, event["id"]
        if event["type"] == "end":
            lied = [event["faces"][str(blind[lie][1])] for lie in event["lies"] if lie in blind]
            games.append(
                {
                    "reason": event["reason"],
                    "length": count,
                    "hidden_moves": [number for number, _ in blind.values()],
                    "hidden_lies": len(lied),
                    "hidden_king_lies": lied.count("K"),
                }
            )
            shown, blind, count = set(), {}, 0
    return tally(state) | {"by_game": games}
