"""A visitor's share of the process. Whoever takes more waits behind everyone else.

Python runs one thread at a time, so a priority orders only those who wait: three requests that are
being worked on slow a move down, whatever their rank. People never come near their share.
"""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar
from wsgiref.types import WSGIEnvironment

from django.conf import settings
from django.http import parse_cookie

from accounts import limits
from yooloo_site.hosting.workers import lanes
from yooloo_site.hosting.workers.queues import Lane, Priority

T = TypeVar("T")

SHARE = 0.25  # of the process's time: for each visitor, and for all who are behind together
BURST = 0.5  # processor seconds that a visitor may take on top of it
RECOVERY = 0.05  # the share while they are behind, so that they stay there until they ease off
FORGET_AFTER = 60  # seconds


@dataclass
class Use:
    at: float
    excess: float = 0  # processor seconds
    is_behind: bool = False

    def catch_up(self, now: float) -> None:
        allowed = (now - self.at) * (RECOVERY if self.is_behind else SHARE)
        self.at, self.excess = now, max(self.excess - allowed, 0)
        self.is_behind &= self.excess > 0

    def add(self, seconds: float) -> None:
        self.excess = min(self.excess + seconds, 2 * BURST)
        self.is_behind |= self.excess > BURST


class Shares:
    """For use on the event loop."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._uses = OrderedDict[str, Use]()  # the latest last
        self._rested_at = 0.0

    async def run(self, visitor: str, work: Callable[[], T], lane: Lane, priority: Priority) -> T:
        if not self.use_of(visitor).is_behind:
            async with lane.turn(priority):
                # Again, or a hundred requests that were sent at once would all count as modest.
                if not self.use_of(visitor).is_behind:
                    return await self._charge(visitor, work, lane)
        async with lanes.BEHIND.turn(priority):
            if any(not use.is_behind for use in self._uses.values()):
                await asyncio.sleep(self._rested_at - self._clock())
                await lanes.MAIN.lull(lanes.GIVE_WAY)
            return await self._charge(visitor, work, lanes.BEHIND)

    def use_of(self, visitor: str) -> Use:
        now = self._clock()
        use = self._uses[visitor] = self._uses.pop(visitor, Use(now))
        use.catch_up(now)
        while now - next(iter(self._uses.values())).at > FORGET_AFTER:
            self._uses.popitem(last=False)
        return use

    async def _charge(self, visitor: str, work: Callable[[], T], lane: Lane) -> T:
        def timed() -> tuple[T, float]:
            started = time.thread_time()
            return work(), time.thread_time() - started

        answer, seconds = await lane.on_a_thread(timed)
        self.use_of(visitor).add(seconds)
        if lane is lanes.BEHIND:
            self._rested_at = self._clock() + min(seconds, BURST) * (1 / SHARE - 1)
        return answer


def visitor_of(environ: WSGIEnvironment) -> str:
    """Their browser, since a whole party may share an address. A first request has only that."""
    cookies = parse_cookie(environ.get("HTTP_COOKIE", ""))
    for kind in (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME):
        if values := [value for name, value in cookies.items() if name.startswith(kind)]:
            return " ".join(values)[:200]
    return limits.caller(environ["REMOTE_ADDR"])


SHARES = Shares()
