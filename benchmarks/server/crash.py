"""Kills the server again and again during play, and checks that nothing acknowledged was lost.

python -m benchmarks.server.crash [--kills 100] [--tables 50]
"""

import argparse
import asyncio
import random
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import psutil

from benchmarks.server.harness import PATIENCE, Server, Table, together
from usoneko.storage.folder import FILE_NAME

CLOCK = {"initial": 3600, "increment": 5}
STEPS = "SELECT id, seat, decision, coalesce(said, action) FROM steps JOIN tables ON table_no = number"
KINDS = (
    {"game": "doubt"},
    {"game": "mahjong", "clock": CLOCK},
    {"game": "doubt", "people": 1, "bots": 1, "clock": CLOCK},
    {"game": "mahjong", "people": 2, "bots": 1},
)


class Trial:
    def __init__(self, seed):
        self.rng, self.counts = random.Random(seed), Counter()
        self.acknowledged = []  # (table, seat, decision, action)
        self.unanswered = {}  # player: (decision, action)

    async def send(self, player, decision, action):
        self.unanswered[player] = decision, action
        try:
            await player.act(decision, action)
        finally:
            if player.answer and "ack" in player.answer:  # even if the socket closed right after it
                del self.unanswered[player]
                self.acknowledged.append((player.table.id, player.view["seat"], decision, action))

    async def step(self, table):
        if player := await table.next_player():
            await self.send(player, player.decision, player.choose(self.rng))
        return player

    async def resume(self, server, table):
        """All that anyone saw is still there, what was in doubt can be resent, and play goes on."""
        seen = [(player.events, player.decision) for player in table.players]
        await table.connect(server)
        for player, (events, decision) in zip(table.players, seen, strict=True):
            assert player.events[: len(events)] == events and player.decision >= (decision or 0)
            if player in self.unanswered:
                landed = player.decision > self.unanswered[player][0]
                self.counts["in flight at a kill, and stored" if landed else "in flight, and not stored"] += 1
                await self.send(player, *self.unanswered[player])
        await self.step(table)
        self.counts["tables resumed"] += seen[0][1] is not None

    async def play(self, table):
        with suppress(ConnectionError):
            while await self.step(table):
                pass

    async def kill_during_play(self, server, tables):
        playing = asyncio.create_task(together([self.play(table) for table in tables]))
        await asyncio.sleep(self.rng.uniform(0.02, 0.3))
        workers = server.process.children()
        server.process.kill()
        await playing
        while any(player.transport for table in tables for player in table.players):
            await asyncio.sleep(0.01)
        for _ in range(PATIENCE * 20):
            if not any(map(_alive, workers)):
                break
            await asyncio.sleep(0.05)
        assert not any(map(_alive, workers)), "a worker outlived the server"
        self.counts["kills"] += 1
        print(f"kill {self.counts['kills']}: {len(self.acknowledged):,} acknowledged", file=sys.stderr)

    async def run(self, folder, kills, size):
        tables = [None] * size
        for life in range(kills + 1):
            with Server(folder) as server:
                for number, table in enumerate(tables):
                    if table is None or table.over:
                        tables[number] = Table.made_on(server, **KINDS[number % len(KINDS)])
                        self.counts["matches"] += 1
                await together(self.resume(server, table) for table in tables)
                if life < kills:
                    await self.kill_during_play(server, tables)
                for table in tables:
                    table.close()
        with closing(sqlite3.connect(folder / FILE_NAME)) as store:
            assert store.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            stored = Counter(store.execute(STEPS))
        self.counts["acknowledged"] = len(self.acknowledged)
        self.counts["lost"] = sum(stored[action] == 0 for action in self.acknowledged)
        self.counts["counted twice"] = sum(stored[action] > 1 for action in self.acknowledged)
        self.counts["warnings or errors logged"] = len(server.complaints())
        return self.counts


def _alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--tables", type=int, default=50)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        counts = asyncio.run(Trial(seed=1).run(Path(folder), args.kills, args.tables))
    for name, count in counts.items():
        print(f"{name}: {count:,}")
    raise SystemExit(bool(counts["lost"] or counts["counted twice"]))


if __name__ == "__main__":
    main()
