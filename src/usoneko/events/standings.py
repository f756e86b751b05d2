"""Points, tie-breaks and the CSV of them."""

import csv
import io
from fractions import Fraction
from typing import NamedTuple

from usoneko.events.event import Event


class Standing(NamedTuple):
    rank: int
    entrant: int
    points: float  # each round, the share of the table's other players beaten, with a half for a draw
    opponents: float  # the first tie-break: each round, the mean points of the people at the table
    margin: float  # the second: each round, the score less the table's mean
    played: int


def standings(event: Event) -> list[Standing]:
    everyone = range(len(event.entrants))
    points, margin, opponents = ([Fraction(0)] * len(everyone) for _ in range(3))
    met: list[list[list[int]]] = [[] for _ in everyone]
    for each in event.played:
        if each.bye is not None:
            points[each.bye] += 1
        for pairing in each.pairings:
            for seat, entrant in enumerate(pairing.seats):
                if entrant is not None and (result := pairing.result):
                    places, scores = result.places, result.scores
                    halves = sum(2 * (other > places[seat]) + (other == places[seat]) for other in places) - 1
                    points[entrant] += Fraction(halves, 2 * (len(places) - 1))
                    margin[entrant] += scores[seat] - Fraction(sum(scores), len(scores))
                    met[entrant].append(
                        [other for other in pairing.seats if other is not None and other != entrant]
                    )
    for entrant in everyone:
        for others in filter(None, met[entrant]):
            opponents[entrant] += sum((points[other] for other in others), Fraction(0)) / len(others)
    keys = [(points[entrant], opponents[entrant], margin[entrant]) for entrant in everyone]
    listed = [
        entrant for entrant in everyone if event.entrants[entrant].active or met[entrant] or points[entrant]
    ]
    found: list[Standing] = []
    for place, entrant in enumerate(sorted(listed, key=keys.__getitem__, reverse=True), 1):
        rank = found[-1].rank if found and keys[found[-1].entrant] == keys[entrant] else place
        first, second, third = (round(float(value), 2) for value in keys[entrant])
        found.append(Standing(rank, entrant, first, second, third, len(met[entrant])))
    return found


def as_csv(event: Event) -> bytes:
    """With a byte-order mark, which Excel needs to read Japanese."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["rank", "name", "points", "opponents", "margin", "played"])
    for rank, entrant, *figures in standings(event):
        name = event.entrants[entrant].name
        # A spreadsheet would run "=…" as a formula, and turn "1-2" into a date.
        writer.writerow([rank, name if name[:1].isalpha() else f"'{name}", *figures])
    return text.getvalue().encode("utf-8-sig")
