"""Who plays whom in the next round: Swiss for a game of two, and new company for a larger table."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from usoneko.events.event import Event
from usoneko.events.standings import standings
from usoneko.games import registry

Seats = tuple[int | None, ...]
_ODD = -1  # stands for the bye or the bot
_REPEAT, _SAME_SIDE = 1_000_000, 3  # costs, beside the square of a gap in half points
_NEIGHBOURS = 6  # in the standings, besides those already met, that a player is first tried against
_SWAPS = 20_000


def pair(event: Event) -> list[Seats]:
    """The tables, best first. The odd player of a game of two is alone at the last."""
    dice = random.Random(f"{event.id} {len(event.played)}")
    points = {each.entrant: each.points for each in standings(event) if event.entrants[each.entrant].active}
    ranked = sorted(dice.sample([*points], len(points)), key=lambda entrant: -points[entrant])
    met = Counter[frozenset[int]]()
    for each in event.played:
        tables = [pairing.seats for pairing in each.pairings] + [(each.bye, None)] * (each.bye is not None)
        for seats in tables:
            met.update(map(frozenset, combinations([_ODD if seat is None else seat for seat in seats], 2)))
    if usual := getattr(registry.game(event.game), "EVENT_TABLE", None):
        return _mixed(ranked, usual, met, dice)
    return _swiss(event, ranked, points, met)


def _swiss(
    event: Event, ranked: list[int], points: dict[int, float], met: Counter[frozenset[int]]
) -> list[Seats]:
    import networkx

    # How much more often each has moved first than second. The latest round breaks a tie.
    firsts = dict.fromkeys([*range(len(event.entrants)), _ODD], 0.0)
    for number, each in enumerate(event.played, 1):
        for pairing in each.pairings:
            for entrant, side in zip(pairing.seats, (1, -1), strict=True):
                if entrant is not None:
                    firsts[entrant] += side * (1.1 if number == len(event.played) else 1)
    players, points = [*ranked, *[_ODD] * (len(ranked) % 2)], {**points, _ODD: min(points.values())}

    def cost(one: int, other: int) -> int:
        clash = max(firsts[one] * firsts[other], 0)
        return round(
            _REPEAT * met[frozenset((one, other))]
            + (2 * (points[one] - points[other])) ** 2
            + _SAME_SIDE * clash**2
        )

    # Matching everyone against everyone is slow for hundreds, and is needed only if neighbours will not do.
    for reach in (_NEIGHBOURS + len(event.played), len(players)):
        graph = networkx.Graph()
        for place, one in enumerate(players):
            others = {*players[place + 1 : place + 1 + reach], *[_ODD] * (_ODD in players)} - {one}
            graph.add_weighted_edges_from((one, other, cost(one, other)) for other in sorted(others))
        pairs = networkx.min_weight_matching(graph)
        if 2 * len(pairs) == len(players) and all(cost(*each) < _REPEAT for each in pairs):
            break
    tables: list[Seats] = []
    for each in sorted(pairs, key=lambda each: (_ODD in each, min(map(players.index, each)))):
        seats = sorted(each, key=lambda entrant: (firsts[entrant], players.index(entrant)))
        tables.append(tuple(None if entrant == _ODD else entrant for entrant in seats))
    return tables


def table_sizes(players: int, usual: int) -> list[int]:
    """As even as can be, and within one of the usual size where there are enough players."""
    count = max(1, (players + usual // 2) // usual)
    return [players // count + (number < players % count) for number in range(count)]


def _mixed(players: list[int], usual: int, met: Counter[frozenset[int]], dice: random.Random) -> list[Seats]:
    """Swaps players between tables for as long as that makes no more reunions."""
    dice.shuffle(players)
    tables = [[players.pop() for _ in range(size)] for size in table_sizes(len(players), usual)]

    def reunions(table: Sequence[int]) -> int:
        return sum(met[frozenset(each)] ** 2 for each in combinations(table, 2))

    costs = [*map(reunions, tables)]
    for _ in range(_SWAPS if len(tables) > 1 else 0):
        if not any(costs):
            break
        one, other = dice.sample(range(len(tables)), 2)
        ours, theirs = tables[one][:], tables[other][:]
        seat, their_seat = dice.randrange(len(ours)), dice.randrange(len(theirs))
        ours[seat], theirs[their_seat] = theirs[their_seat], ours[seat]
        if sum(new := (reunions(ours), reunions(theirs))) <= costs[one] + costs[other]:
            tables[one], tables[other], (costs[one], costs[other]) = ours, theirs, new
    return [tuple(table) for table in tables]
