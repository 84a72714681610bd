"""A program that runs in the background, and what Linux knows about it."""

import asyncio
import os
import signal
import subprocess
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import Any

HOST = "127.0.0.1"
TIME_TO_START = 90


class Process(ABC):
    death = signal.SIGKILL
    # A server's only children make the daily tables, which are no part of what is measured.
    works_in_children = False

    def __init__(self, log: Path) -> None:
        self.log = log
        self.is_up = False
        self._child: subprocess.Popen[bytes] | None = None

    @abstractmethod
    async def start(self) -> None:
        """Returns once the program is ready for work."""

    async def _launch(self, command: list[Any], ready: str, **options: Any) -> str:
        """Run the command until it logs the words `ready`, and return the rest of that line."""
        with self.log.open("ab") as log, self.log.open() as reader:
            reader.seek(log.tell())
            self._child = subprocess.Popen(command, stdout=log, stderr=log, **options)
            said = ""
            async with asyncio.timeout(TIME_TO_START):
                while "\n" not in (rest := said.partition(ready)[2]):
                    if self._child.poll() is not None:
                        raise RuntimeError(f"{command[0]} did not start:\n{said}{reader.read()}")
                    await asyncio.sleep(0.05)
                    said += reader.read()
        self.is_up = True
        return rest.splitlines()[0]

    def kill(self) -> None:
        self.is_up = False
        if self._child:
            self._child.send_signal(self.death)
            self._child.wait()

    @property
    def cpu(self) -> float:
        """Seconds of user and system time so far, with all threads."""
        assert self._child
        pid = self._child.pid
        ticks = _ticks_with_children(pid) if self.works_in_children else sum(_ticks(pid)[:2])
        return ticks / os.sysconf("SC_CLK_TCK")

    @property
    def memory(self) -> int:
        """Resident bytes."""
        return self._status("VmRSS") * 1024

    @property
    def peak_memory(self) -> int:
        """The most resident bytes since it last started."""
        return self._status("VmHWM") * 1024

    @property
    def threads(self) -> int:
        return self._status("Threads")

    def _status(self, name: str) -> int:
        assert self._child
        status = Path(f"/proc/{self._child.pid}/status").read_text()
        return int(status.partition(f"\n{name}:")[2].split()[0])


def _ticks(pid: int) -> list[int]:
    """User and system time, and then the same of the children that have ended."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return [*map(int, fields[11:15])]


def _ticks_with_children(pid: int) -> int:
    ticks = sum(_ticks(pid))
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
        with suppress(OSError):  # it has just ended, and counts towards its parent from now on
            ticks += _ticks_with_children(int(child))
    return ticks
