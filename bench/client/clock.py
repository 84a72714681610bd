"""The time that passes for the people at a table. A measure can stop it, or put it forward."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Alarm:
    moment: float
    ring: Callable[[], None] | None

    def cancel(self) -> None:
        self.ring = None


class Clock:
    def __init__(self) -> None:
        self._elapsed = 0.0
        self._running_since: float | None = time.monotonic()
        self._alarms: list[Alarm] = []
        self._timer: asyncio.TimerHandle | None = None

    @property
    def now(self) -> float:
        since = self._running_since
        return self._elapsed + (0 if since is None else time.monotonic() - since)

    def stop(self) -> None:
        self._elapsed, self._running_since = self.now, None

    def start(self) -> None:
        self._elapsed, self._running_since = self.now, time.monotonic()
        self._ring_what_is_due()

    def skip(self, seconds: float) -> None:
        self._elapsed += seconds
        self._ring_what_is_due()

    def call_later(self, delay: float, ring: Callable[[], None]) -> Alarm:
        self._alarms.append(alarm := Alarm(self.now + delay, ring))
        self._ring_what_is_due()
        return alarm

    async def sleep_until(self, moment: float) -> None:
        has_come = asyncio.Event()
        self.call_later(moment - self.now, has_come.set)
        await has_come.wait()

    def _ring_what_is_due(self) -> None:
        self._alarms.sort(key=lambda alarm: alarm.moment)
        while self._alarms and self._alarms[0].moment <= self.now:
            if ring := self._alarms.pop(0).ring:
                ring()
        if self._timer:
            self._timer.cancel()
        if self._alarms and self._running_since is not None:
            wait = self._alarms[0].moment - self.now
            self._timer = asyncio.get_running_loop().call_later(wait, self._ring_what_is_due)
