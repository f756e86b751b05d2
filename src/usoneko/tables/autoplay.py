"""What a table does by itself: bots' turns, actions that need no decision, and clocks that run out."""

import asyncio
import logging
import math
from collections.abc import Coroutine
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from usoneko.core.errors import UsonekoError
from usoneko.core.keys import derive
from usoneko.server.workers import Workers
from usoneko.tables.config import Away, Status

if TYPE_CHECKING:
    from usoneko.tables.table import Table

log = logging.getLogger("usoneko")

STAND_IN_LEVEL = 2
BEAT = 0.9  # seconds that a person needs to follow one action
FORCED_CHOICE_WAIT = 10.0
ABSENCE = 60_000  # ms that a table with a short clock waits for a player who is not connected
SHORT_CLOCK = 3600
RETRY = 2.0


class Duty(Enum):
    BOT = auto()
    AUTOMATIC = auto()
    TAKE = auto()
    TIME_OUT = auto()
    STAND_IN = auto()


@dataclass(slots=True)
class Plan:
    decision: int
    duty: Duty
    at: int | None = None  # in the store's time, where that fixes it


class Autoplay:
    """At most one plan for each seat. A plan that has been overtaken does nothing when its time comes."""

    def __init__(self, table: "Table", workers: Workers, pace: float) -> None:
        self._table, self._workers, self._pace = table, workers, pace
        self._loop = asyncio.get_running_loop()
        self._plans: dict[int, Plan] = {}
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._set_for: dict[int, int | None] = {}  # each timer's `at`
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    @property
    def busy(self) -> bool:
        return bool(self._tasks) or any(plan.at is None for plan in self._plans.values())

    @property
    def next_deadline(self) -> int | None:
        return min((plan.at for plan in self._plans.values() if plan.at is not None), default=None)

    def schedule(self) -> None:
        table, earlier, self._plans = self._table, self._plans, {}
        if table.header.status is not Status.PLAYING or self._stopped:
            return
        for seat in table.play.to_act:
            if plan := self._plan(seat):
                if seat in earlier and earlier[seat] == plan:
                    self._plans[seat] = earlier[seat]
                    continue
                self._plans[seat], set_for = plan, self._set_for.get(seat)
                # A timer that will ring too early is kept, since a deadline moves on with every action.
                if plan.at is None or set_for is None or plan.at < set_for:
                    self._set_timer(seat, self._delay(plan), plan.at)

    def stop(self) -> None:
        self._stopped = True
        self.schedule()
        for timer in self._timers.values():
            timer.cancel()
        for task in self._tasks:
            task.cancel()

    def _plan(self, seat: int) -> Plan | None:
        table = self._table
        header, play = table.header, table.play
        decision, automated = play.decision(seat), header.seats[seat].automated
        if seat in play.choices and (automated or header.shared):
            return Plan(decision, Duty.AUTOMATIC if automated else Duty.TAKE)
        if play.game.automatic(play.views[seat]):
            return Plan(decision, Duty.AUTOMATIC)
        if automated:
            return Plan(decision, Duty.BOT)
        if not header.clock or not play.clocks or (deadline := play.clocks.deadline(seat)) is None:
            return None
        replaceable = play.game.FORFEIT is None and header.shared and header.clock.initial <= SHORT_CLOCK
        if (
            replaceable
            and seat not in table.audience.connected
            and table.last_seen[seat] + ABSENCE < deadline
        ):
            return Plan(decision, Duty.STAND_IN, table.last_seen[seat] + ABSENCE)
        return Plan(decision, Duty.TIME_OUT, deadline)

    def _delay(self, plan: Plan) -> float:
        if plan.at is not None:
            return max(0, plan.at - self._table.now()) / 1000
        if plan.duty is Duty.TAKE:
            return FORCED_CHOICE_WAIT
        return BEAT * self._pace if plan.duty is Duty.AUTOMATIC else 0

    def _set_timer(self, seat: int, delay: float, at: int | None) -> None:
        if timer := self._timers.get(seat):
            timer.cancel()
        self._timers[seat], self._set_for[seat] = self._loop.call_later(delay, self._ring, seat), at

    def _ring(self, seat: int) -> None:
        del self._timers[seat], self._set_for[seat]
        if plan := self._plans.get(seat):
            self._spawn(self._carry_out(seat, plan))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _stands(self, seat: int, plan: Plan) -> bool:
        return self._plans.get(seat) is plan

    async def _carry_out(self, seat: int, plan: Plan) -> None:
        table = self._table
        try:
            thought = await self._think(seat) if plan.duty is Duty.BOT and self._stands(seat, plan) else None
            async with table.lock:
                if not self._stands(seat, plan):
                    return
                play = table.play
                if plan.at is not None and table.now() < plan.at:  # it moved on, or time stood still
                    self._set_timer(seat, max(self._delay(plan), 0.05), plan.at)
                elif plan.duty is Duty.TIME_OUT:
                    await table.time_out(seat)
                elif plan.duty is Duty.STAND_IN:
                    await table.commit(table.header.with_seats([seat], away=Away.ABSENT), play)
                elif choice := play.choices.get(seat):
                    await table.play_for(seat, choice.take)
                elif action := thought or play.game.automatic(play.views[seat]):
                    await table.play_for(seat, action)
        except Exception as error:
            if not isinstance(error, UsonekoError) or error.code != "store_failed":
                log.exception("table %s… could not play for seat %d", table.header.id[:4], seat)
            if self._stands(seat, plan):
                self._set_timer(seat, RETRY, None)

    async def _think(self, seat: int) -> str:
        """The bot's action, after a whole number of beats: how long it thought must tell nothing."""
        header, play = self._table.header, self._table.play
        loop = asyncio.get_running_loop()
        began, view = loop.time(), play.views[seat]
        level, seed = header.seats[seat].level or STAND_IN_LEVEL, derive(header.key, f"bot:{seat}") % 2**63
        for attempt in (level, level, 1):  # a new worker, then a simpler bot: the match must go on
            try:
                action = await self._workers.bot_turn(header.game, attempt, seed, view)
                play.state.apply(seat, action)
                break
            except UsonekoError as error:
                log.warning("a level %d bot failed at table %s… (%s)", attempt, header.id[:4], error.code)
        else:
            action = str(view.legal[seed % len(view.legal)])
        if beat := BEAT * self._pace:
            spent = loop.time() - began
            await asyncio.sleep(max(1, math.ceil(spent / beat)) * beat - spent)
        return action
