"""“Your record”: a player's matches, their results against each level, and the level to try next."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from usoneko.core import rating
from usoneko.core.game import LEVELS
from usoneko.core.operations import get
from usoneko.core.record import computer_level
from usoneko.core.text import Json
from usoneko.games import registry
from usoneko.service.call import Call
from usoneko.service.puzzles import PART as PUZZLES
from usoneko.service.puzzles import puzzle_progress
from usoneko.service.tables import Offset
from usoneko.tables import archive, jobs
from usoneko.tables.config import Assistance, Seat, Status, TableConfig
from usoneko.tables.store import Summary

PAGE = 20  # matches listed at a time
HABIT_MATCHES = 10
RATED_BEFORE_SUGGESTING = 3
RECENT = 5  # matches at one level that the suggestion looks at
UP_AFTER, UP_FROM = 2, 0.65  # that many matches, with at least this share of opponents beaten
DOWN_AFTER, DOWN_FROM = 3, 0.25


@get("/ui/record")
async def show_record(call: Call, offset: Offset = 0) -> Json:
    matches = await archive.finished_by(call.manager, call.client)
    games = by_game(matches, call.client)
    for game in games:
        game["puzzles"] = (
            await puzzle_progress(call, game["game"]) if registry.has(game["game"], PUZZLES) else None
        )
    return {
        "games": games,
        "matches": [describe_match(match, call.client) for match in matches[offset : offset + PAGE]],
        "total": len(matches),
    }


@get("/ui/record/habits/{game}")
async def show_habits(call: Call, game: str) -> Json:
    """Apart from the record, which should not wait for matches to be replayed."""
    client, store = call.client, call.manager.store
    if not registry.has(game, "coach.habits"):
        return {"habits": []}
    configs = [match.config for match in await archive.finished_by(call.manager, client, HABIT_MATCHES * 10)]
    own = [
        each.id
        for each in configs
        if each.game == game and len(each.seats_of(client)) == 1 and not each.resumed
    ]
    past = [stored for table_id in reversed(own[:HABIT_MATCHES]) if (stored := await store.load(table_id))]
    return {"habits": await call.compute(jobs.habits, game, past, client)}


def describe_match(match: Summary, client: str | None) -> Json:
    config, progress = match
    uploaded = config.status is Status.UPLOADED
    return {
        "id": config.id,
        "game": config.game,
        "created": None if uploaded else config.created,
        "resumed": config.resumed,
        "seats": [_describe_seat(seat, config) for seat in config.seats],
        "mine": config.seats_of(client),
        "scores": progress.scores,
        "outcome": progress.outcome,
        "places": [match.place_of(seat) for seat in range(len(config.seats))],
    }


def _describe_seat(seat: Seat, config: TableConfig) -> Json:
    if level := computer_level(archive.name_in_record(seat, config)):
        return {"kind": "bot", "name": "", "level": level}
    return {"kind": seat.kind, "name": seat.name, "level": seat.level}


class Result(NamedTuple):
    level: int
    place: int  # from 1
    players: int
    rated: bool = False  # known to have been played with no hint and no stand-in

    @property
    def share(self) -> float:
        """Of the opponents, how many finished behind. Even play gets a half at a table of any size."""
        return (self.players - self.place) / (self.players - 1)


def result_of(match: Summary, client: str) -> Result | None:
    """Only a whole match, played alone against bots of one level, says something about that level."""
    header = match.config
    mine, levels = header.seats_of(client), {seat.level for seat in header.seats if seat.level}
    if header.resumed or header.shared or not mine or len(levels) != 1:
        return None
    place = match.place_of(mine[0])
    return (
        Result(levels.pop(), place, len(header.seats), header.assistance == Assistance()) if place else None
    )


def suggestion(results: Sequence[Result]) -> Json:
    """From results, newest first: a `level`, `why`, and the level that it was judged `by`."""
    if not results:
        return {"level": LEVELS[0], "why": "new", "by": None}
    recent = {level: [r.share for r in results if r.level == level][:RECENT] for level in LEVELS}
    level = results[0].level
    if len(recent[level]) >= DOWN_AFTER and fmean(recent[level]) <= DOWN_FROM and level > LEVELS[0]:
        return {"level": level - 1, "why": "down", "by": level}
    beaten = [each for each in LEVELS if each >= level and _beaten(recent, each)]
    if not beaten:
        return {"level": level, "why": "stay", "by": level}
    best = max(beaten)
    if best == LEVELS[-1]:
        return {"level": best, "why": "top", "by": best}
    return {"level": best + 1, "why": "up", "by": best}


def _beaten(recent: Mapping[int, Sequence[float]], level: int) -> bool:
    return len(recent[level]) >= UP_AFTER and fmean(recent[level]) >= UP_FROM


def by_game(matches: Sequence[Summary], client: str) -> list[Json]:
    games = []
    for game in registry.GAMES:
        results = [r for match in matches if match.config.game == game and (r := result_of(match, client))]
        levels = [_tally(level, [r for r in results if r.level == level]) for level in LEVELS]
        title = registry.game(game).TITLE.to_data()
        entry = {"game": game, "title": title, "levels": levels, "next": suggestion(results)}
        games.append(entry | _rated(game, [result for result in reversed(results) if result.rated]))
    return games


def _rated(game: str, results: Sequence[Result]) -> Json:
    """From results, oldest first. Once there are a few, the rating suggests the level nearest to it."""
    anchors = getattr(registry.bots(game), "RATINGS", None) if registry.has(game, "bots.levels") else None
    if not anchors:
        return {"ratings": [], "anchors": {}}
    ratings = rating.history(anchors[2], [(anchors[result.level], result.share) for result in results])
    found: Json = {"ratings": rating.to_data(ratings), "anchors": anchors}
    if len(results) >= RATED_BEFORE_SUGGESTING:
        value, last = ratings[-1].value, results[-1].level
        level = min(LEVELS, key=lambda each: abs(anchors[each] - value))
        top = last == level == LEVELS[-1] and value > anchors[level]
        why = "top" if top else "up" if level > last else "down" if level < last else "stay"
        found["next"] = {"level": level, "why": why, "by": last}
    return found


def _tally(level: int, results: Sequence[Result]) -> Json:
    return {
        "level": level,
        "played": len(results),
        "won": sum(result.place == 1 for result in results),
        # With two players it would only repeat the wins.
        "place": fmean(r.place for r in results) if any(r.players > 2 for r in results) else None,
    }
