"""Invents a Doubt Chess history that looks the same to one seat, from that seat's events alone."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from usoneko.core.text import Json
from usoneko.games.doubt.research.encoding import FACES, numbers
from usoneko.games.doubt.rules.actions import Call, parse
from usoneko.games.doubt.rules.options import Options


def games(events: Sequence[Json]) -> list[list[Json]]:
    split: list[list[Json]] = []
    for event in events:
        if event["type"] == "start":
            split.append([])
        split[-1].append(event)
    return split


def history(events: Sequence[Json], options: Options, rng: random.Random) -> Iterator[int]:
    """One game's actions as numbers, with every face that was never seen drawn at random."""
    size, first = options.size, events[0]["first"]
    faces = _seen_faces(events, size)
    for ids in (range(size), range(size, 2 * size)):
        unseen = [*(Counter(options.pieces) - Counter(faces[id] for id in ids if id in faces)).elements()]
        rng.shuffle(unseen)
        faces.update(zip([id for id in ids if id not in faces], unseen, strict=True))
    for seat in (0, 1):
        _fill_drops(events, seat, faces, rng)
    ready = sum(event["type"] == "setup" for event in events)
    yield from (FACES.index(faces[id]) for id in range(ready * size))
    for event in events:
        match event["type"]:
            case "move":
                text = f"{event['from']}-{event['to']}"
            case "drop":
                text = f"{faces[event['id']]}@{event['to']}"
            case "remove":
                text = f"remove {event['square']}"
            case "doubt":
                text = str(Call.DOUBT)
            case _:
                continue
        yield numbers(size, event["seat"] == first)[parse(text)]


def _seen_faces(events: Sequence[Json], size: int) -> dict[int, str]:
    faces: dict[int, str] = {}
    for event in events:
        if event["type"] == "setup" and event["faces"]:
            faces.update(enumerate(event["faces"], 0 if event["seat"] == events[0]["first"] else size))
        if event["type"] == "end":
            faces.update((int(id), face) for id, face in event["faces"].items())
        for piece in (event, event.get("captured") or {}):
            if piece.get("face"):
                faces[piece["id"]] = piece["face"]
    return faces


def _fill_drops(events: Sequence[Json], seat: int, faces: dict[int, str], rng: random.Random) -> None:
    """Gives each unseen drop a face that was in hand then, and that no drop seen later needs."""
    changes: list[tuple[str | None, int, int]] = []  # a face, +1 into the hand or -1 out of it, the piece
    for event in events:
        if event.get("seat") != seat:
            continue
        if event["type"] == "drop":
            changes.append((faces.get(event["id"]), -1, event["id"]))
        elif taken := event if event["type"] == "remove" or event.get("lied") else event.get("captured"):
            changes.append((taken["face"], 1, taken["id"]))
    for moment, (face, _, id) in enumerate(changes):
        if face is None:
            spare = [each for each in FACES for _ in range(_fewest(changes, each, moment))]
            faces[id] = rng.choice(spare)
            changes[moment] = faces[id], -1, id


def _fewest(changes: Sequence[tuple[str | None, int, int]], face: str, since: int) -> int:
    """The fewest of a face that the hand holds from one moment on."""
    return min([*accumulate(step * (each == face) for each, step, _ in changes)][since:])
