"""Three times the tables that a process holds: what is lost, and how soon it is over."""

import asyncio
import time
from collections.abc import AsyncIterator

from bench.faults import stored
from bench.faults.audit import audit_moves
from bench.faults.party import MatchLog
from bench.speed.capacity import SLOWEST
from bench.speed.hall import Hall
from bench.speed.machine import Load
from bench.speed.pace import ROUND, Evening
from bench.speed.report import Row, limited, ms, percentile, spread
from bench.speed.run import Run
from bench.speed.table import Table, TimedLock, take_locks

TIMES = 3
RECOVERY = 30  # seconds
WINDOW = 40
FAULTS_SHOWN = 5


async def overload(run: Run) -> AsyncIterator[Row]:
    if not run.held:
        yield Row("Overload", "no number of tables was held", "needs --held", is_met=False)
        return
    crowd, usual, window = TIMES * run.held, max(run.held // 2, 1), run.size(WINDOW, short=15)
    async with Hall.opened("postgres") as hall, Evening.begun(hall) as evening:
        await evening.seat(crowd)
        before = await _play(evening, usual, window)
        async with (load := Load(hall.site)).watching():
            during = await _play(evening, crowd, run.size(ROUND, short=15))
        ended = time.monotonic()
        recovering = await _play(evening, usual, RECOVERY)
        after = await _play(evening, usual, window)
        evening.let_play(0)
        await evening.comes_to_rest(RECOVERY)

        yield Row(f"Before an overload, {usual} tables: median, 99th percentile", _spread(before))
        yield Row(f"  at {crowd} tables", _spread(during))
        for row in load.rows("    "):
            yield row
        slow = [lock for lock in during + recovering + after if lock.delay >= SLOWEST]
        last = max((lock.started + lock.delay - ended for lock in slow), default=0)
        yield Row("  the last slow lock ended, after the load did", f"{max(last, 0):.1f} s")
        # A lock from the overload that is still waiting by then counts too.
        late = [
            lock for lock in during + recovering if lock.started + lock.delay > ended + RECOVERY
        ]
        delays = [lock.delay for lock in after + late]
        is_normal = bool(after) and percentile(delays, 99) < SLOWEST
        name = f"  from {RECOVERY} s after it, at {usual} tables"
        yield Row(name, spread(delays), f"under {ms(SLOWEST)}", is_normal)
        yield limited("  tables at which a move was refused", evening.refused, 0)
        for row in await _audit(hall, evening.tables):
            yield row


async def _play(evening: Evening, count: int, seconds: float) -> list[TimedLock]:
    evening.let_play(count)
    await asyncio.sleep(seconds)
    return take_locks(evening.tables)


def _spread(locks: list[TimedLock]) -> str:
    return spread([lock.delay for lock in locks])


async def _audit(hall: Hall, tables: list[Table]) -> list[Row]:
    assert hall.site.stores
    url = hall.site.stores[0].url
    matches = (await stored.read(url, [table.code for table in tables])).matches
    logs = []
    for table in tables:
        names = [str(seat.username) for seat in matches[table.code].seats]  # in order of joining
        logs.append(MatchLog(10, table.code, dict(zip(names, table.players, strict=True))))
    faults = await audit_moves(url, logs)
    moves = [move for table in tables for player in table.players for move in player.moves]
    locks = sum(move.action == "lock" and move.is_acknowledged for move in moves)
    figure = f"{len(faults)}, with {locks} locks acknowledged"
    return [
        Row("  moves lost or doubled", figure, "none", locks > 0 and not faults),
        *(Row(f"    {fault}") for fault in faults[:FAULTS_SHOWN]),
    ]
