import random
from collections import Counter
from itertools import combinations

import pytest
from msgspec.structs import replace

from usoneko.events.event import Entrant, Event, Pairing, Result, Round, places_by
from usoneko.events.pairing import pair, table_sizes
from usoneko.events.standings import as_csv, standings


def made(game, names):
    return Event(
        "id", "me", "", game, {}, None, 9, None, None, 0, tuple(Entrant(name, None) for name in names)
    )


def with_round(event, tables, scores, bye=None):
    pairings = (
        Pairing(seats, None, Result(places_by(each), each, "play"))
        for seats, each in zip(tables, scores, strict=True)
    )
    return replace(event, played=(*event.played, Round(tuple(pairings), bye)))


def played(game, count, rounds):
    event, dice = made(game, map(str, range(count))), random.Random(count)
    for _ in range(rounds):
        tables = pair(event)
        assert sorted(seat for seats in tables for seat in seats if seat is not None) == [*range(count)]
        bye = next(seat for seat in tables.pop() if seat is not None) if None in tables[-1] else None
        event = with_round(event, tables, [tuple(dice.sample(range(9), len(seats))) for seats in tables], bye)
    return event


def meetings(event):
    tables = [pairing.seats for each in event.played for pairing in each.pairings]
    return Counter(each for seats in tables for each in combinations(sorted(seats), 2))


@pytest.mark.parametrize(("count", "rounds"), [(4, 3), (5, 5), (8, 4), (12, 5), (13, 6), (51, 7)])
def test_swiss_repeats_nothing_and_shares_the_first_move(count, rounds):
    event = played("doubt", count, rounds)
    assert set(meetings(event).values()) == {1}
    byes = [each.bye for each in event.played if each.bye is not None]
    assert len(set(byes)) == len(byes) == rounds * (count % 2)
    firsts = Counter()
    for pairing in (pairing for each in event.played for pairing in each.pairings):
        firsts.update({pairing.seats[0]: 1, pairing.seats[1]: -1})
    assert max(map(abs, firsts.values())) <= 2


def test_winners_meet_winners_and_two_players_meet_again():
    event = played("doubt", 16, 1)
    points = {each.entrant: each.points for each in standings(event)}
    assert all(points[one] == points[other] for one, other in pair(event))
    assert [each.pairings[0].seats for each in played("doubt", 2, 2).played] in (
        [(0, 1), (1, 0)],
        [(1, 0), (0, 1)],
    )


def test_mahjong_tables_have_three_to_five_and_mix_people():
    for count in range(3, 60):
        sizes = table_sizes(count, 4)
        assert sum(sizes) == count and set(sizes) <= {3, 4, 5}
    assert set(meetings(played("mahjong", 16, 3)).values()) == {1}
    assert (
        sum(count - 1 for count in meetings(played("mahjong", 12, 2)).values()) == 3
    )  # the fewest there can be


def test_ties_go_by_opponents_and_then_by_margin():
    event = with_round(made("doubt", "abcd"), [(0, 1), (2, 3)], [(2, 0), (2, 1)])
    assert [each.entrant for each in standings(event)] == [0, 2, 3, 1]
    event = with_round(event, [(0, 2), (1, 3)], [(2, 0), (1, 1)])
    assert [each[:4] for each in standings(event)] == [
        (1, 0, 2, 1.5),
        (2, 2, 1, 2.5),
        (3, 1, 0.5, 2.5),
        (4, 3, 0.5, 1.5),
    ]


def test_names_stay_text_in_the_csv():
    lines = (
        as_csv(made("doubt", ["=1+1", "＝A1", "1-2", 'Aki, "A"', "ミケ"])).decode("utf-8-sig").splitlines()
    )
    assert [line[2:].rsplit(",", 4)[0] for line in lines[1:]] == [
        "'=1+1",
        "'＝A1",
        "'1-2",
        '"Aki, ""A"""',
        "ミケ",
    ]
