"""A table as one client may see it: the `table` of docs/protocol.md. It holds public facts alone."""

from collections.abc import Collection
from enum import StrEnum

from usoneko.core.text import Json
from usoneko.games import registry
from usoneko.tables.config import Away, Status, TableConfig
from usoneko.tables.outbox import Outbox
from usoneko.tables.store import Progress


class Leaving(StrEnum):
    """What it does when a client leaves."""

    CLOSE = "close"
    FREE_SEAT = "free_seat"
    RESIGN = "resign"
    STAND_IN = "stand_in"
    STOP_HOSTING = "stop_hosting"


def leaving(config: TableConfig, client: str | None) -> Leaving | None:
    """Two people at one device can also leave by resigning, if they say which of them does."""
    mine, hosting = config.seats_of(client), client in config.hosts
    if config.status not in (Status.WAITING, Status.PLAYING) or not (mine or hosting):
        return None
    if config.status is Status.WAITING:
        return Leaving.CLOSE if hosting else Leaving.FREE_SEAT
    if len(mine) == 1 and registry.game(config.game).FORFEIT:
        return Leaving.RESIGN
    if all(seat.away is Away.LEFT for seat in config.seats if seat.clients and client not in seat.clients):
        return Leaving.CLOSE
    return Leaving.STAND_IN if mine else Leaving.STOP_HOSTING


def present(config: TableConfig, outboxes: Collection[Outbox]) -> set[int]:
    """The seats whose players have the table in sight."""
    return {seat for outbox in outboxes if outbox.visible for seat in config.seats_of(outbox.client)}


def describe(
    config: TableConfig, progress: Progress, client: str | None, outboxes: Collection[Outbox] = ()
) -> Json:
    """`outboxes` are the sockets that are at the table."""
    connected = {seat for outbox in outboxes for seat in outbox.seats}
    return {
        "id": config.id,
        "game": config.game,
        "status": config.status.value,
        "created": int(config.created),
        "options": config.public_options,
        "clock": config.clock._asdict() if config.clock else None,
        "settings": {
            "memory": config.memory,
            "hints": config.hints_allowed,
            "shared": config.shared,
            "hotseat": config.hotseat,
            "listed": config.listed,
        },
        "seats": [
            {
                "kind": seat.kind,
                "name": seat.name,
                "level": seat.level,
                "connected": seat.level is not None or number in connected,
                "away": seat.away is not None,
                "recoveries": seat.recoveries,
            }
            for number, seat in enumerate(config.seats)
        ],
        "spectators": sum(not outbox.seats for outbox in outboxes),
        "scores": [*progress.scores],
        "outcome": progress.outcome,
        "resign": registry.game(config.game).FORFEIT,
        "rematch": config.rematch._asdict() if config.rematch and config.seats_of(client) else None,
        "next_table": config.rematch.id if config.rematch and config.rematch_started else None,
        "requests": [
            {"seat": seat, "code": request.code}
            for seat, request in config.requests
            if config.may_admit(client, seat, present(config, outboxes))
        ],
        "you": _you(config, progress, client),
    }


def _you(config: TableConfig, progress: Progress, client: str | None) -> Json:
    mine, asking = config.seats_of(client), config.request_of(client)
    return {
        "seats": [*mine],
        "host": client in config.hosts,
        "turn": config.status is Status.PLAYING and any(seat in progress.to_act for seat in mine),
        "let_go": any(config.seats[seat].let_go for seat in mine),
        "letting_go": [seat for seat in mine if config.seats[seat].let_go],
        "left": any(config.seats[seat].away is Away.LEFT for seat in mine),
        "remembered": len(config.remembers) if mine else 0,
        "event": config.event if mine else None,
        "leaving": leaving(config, client),
        "newer_devices": any(config.seats[seat].clients[-1] != client for seat in mine),
        "request": {"seat": asking[0], "code": asking[1].code} if asking else None,
    }
