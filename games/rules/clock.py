"""A match's clock, as an immutable value. Each transition is told the time."""

from dataclasses import dataclass
from datetime import datetime, timedelta


def share_of(left: timedelta, rounds: int) -> timedelta:
    """The time for one turn, if this many rounds must fit. Some is kept back for showdowns."""
    return max(left, timedelta()) / max(rounds + 0.25, 1)


class Clock:
    """A transition that a kind of clock does not override leaves it as it is."""

    def time_left(self, now: datetime) -> timedelta | None:
        return None

    def next_turn(self, allowed: timedelta, now: datetime) -> "Clock":
        return self

    def pause(self, now: datetime) -> "Clock":
        return self

    def resume(self, now: datetime) -> "Clock":
        return self

    def at_least(self, wanted: timedelta, now: datetime) -> "Clock":
        left = self.time_left(now)
        return self.next_turn(wanted, now) if left is not None and left < wanted else self


@dataclass(frozen=True)
class NoClock(Clock):
    """A lobby, a table that chose no clock, or one person among bots."""


@dataclass(frozen=True)
class Waiting(Clock):
    """Not everyone has agreed to the clock yet, so the match is played move by move."""


@dataclass(frozen=True)
class Running(Clock):
    deadline: datetime

    def time_left(self, now: datetime) -> timedelta:
        return max(self.deadline - now, timedelta())

    def next_turn(self, allowed: timedelta, now: datetime) -> "Running":
        return Running(now + allowed)

    def pause(self, now: datetime) -> "Paused":
        return Paused(self.time_left(now))


@dataclass(frozen=True)
class Paused(Clock):
    left: timedelta

    def time_left(self, now: datetime) -> timedelta:
        return self.left

    def next_turn(self, allowed: timedelta, now: datetime) -> "Paused":
        return Paused(allowed)

    def resume(self, now: datetime) -> Running:
        return Running(now + self.left)


@dataclass(frozen=True)
class Stopped(Clock):
    """Time ran out at a deserted table. The next person to move starts it again."""

    def next_turn(self, allowed: timedelta, now: datetime) -> Running:
        return Running(now + allowed)
