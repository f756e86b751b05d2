"""How long pairing a round of 200 players takes, with random results so far.

python -m benchmarks.pairing
"""

import random
import time

from msgspec.structs import replace

from usoneko.events.event import Entrant, Event, Pairing, Result, Round, places_by
from usoneko.events.pairing import pair

PLAYERS, ROUNDS, EVENTS = 200, 5, 5


def seconds_a_round(game, seed):
    dice, entrants = random.Random(seed), tuple(Entrant(str(number), None) for number in range(PLAYERS))
    event = Event(str(seed), "", "", game, {}, None, ROUNDS, None, None, 0, entrants)
    for _ in range(ROUNDS):
        began = time.process_time()
        tables = pair(event)
        yield time.process_time() - began
        scores = [tuple(dice.sample(range(len(seats)), len(seats))) for seats in tables]
        results = [Result(places_by(each), each, "play") for each in scores]
        pairings = tuple(Pairing(seats, None, result) for seats, result in zip(tables, results, strict=True))
        event = replace(event, played=(*event.played, Round(pairings)))


if __name__ == "__main__":
    for game in ("doubt", "mahjong"):
        times = sorted(each for seed in range(EVENTS) for each in seconds_a_round(game, seed))
        print(f"{game}: median {times[len(times) // 2]:.2f} s, from {times[0]:.2f} to {times[-1]:.2f}")
