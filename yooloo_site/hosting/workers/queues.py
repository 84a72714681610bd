"""Waiting one's turn."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from enum import Enum, auto
from typing import TypeVar

from asgiref.sync import sync_to_async

T = TypeVar("T")
LONG_QUEUE = 50


class Priority(Enum):
    """Most urgent first."""

    MOVE = auto()
    FETCH = auto()  # of a table that is already open
    PAGE = auto()


class QueueFull(Exception):
    """So many are waiting that one more would wait in vain."""


class Gate:
    """Lets a few through at once. Each priority has its own queue, so none crowds out another."""

    def __init__(self, width: int, most_waiting: int) -> None:
        self._width, self._most_waiting = width, most_waiting
        self._inside = 0
        self._queues = {priority: deque[asyncio.Future[None]]() for priority in Priority}
        self._is_empty = asyncio.Event()
        self._is_empty.set()

    @asynccontextmanager
    async def turn(self, priority: Priority = Priority.PAGE) -> AsyncIterator[None]:
        if self._inside < self._width:
            self._inside += 1
            self._is_empty.clear()
        else:
            await self._wait_in(self._queues[priority])
        try:
            yield
        finally:
            self._pass_on()

    async def lull(self, at_most: float) -> None:
        """Wait until nobody is inside, or for this many seconds."""
        with suppress(TimeoutError):
            async with asyncio.timeout(at_most):
                await self._is_empty.wait()

    async def _wait_in(self, queue: deque[asyncio.Future[None]]) -> None:
        if len(queue) >= self._most_waiting:
            raise QueueFull
        call = asyncio.Future[None]()
        queue.append(call)
        try:
            await call
        except asyncio.CancelledError:
            if not call.cancelled():  # the turn came at the same moment
                self._pass_on()
            elif call in queue:
                queue.remove(call)
            raise

    def _pass_on(self) -> None:
        for queue in self._queues.values():
            while queue:
                # In a long queue, the oldest would all be served just as their time runs out.
                call = queue.pop() if len(queue) > LONG_QUEUE else queue.popleft()
                if not call.cancelled():
                    call.set_result(None)
                    return
        self._inside -= 1
        if not self._inside:
            self._is_empty.set()


class Lane(Gate):
    """A gate with a thread for each who is let through."""

    def __init__(self, name: str, threads: int, most_waiting: int) -> None:
        super().__init__(threads, most_waiting)
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)

    async def run(self, work: Callable[[], T], priority: Priority = Priority.PAGE) -> T:
        async with self.turn(priority):
            return await self.on_a_thread(work)

    async def on_a_thread(self, work: Callable[[], T]) -> T:
        """For someone whose turn it is."""
        return await sync_to_async(work, thread_sensitive=False, executor=self._threads)()
