"""When a league's matchdays begin, and who has played in one."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo


@dataclass(frozen=True)
class Rhythm:
    """It counts in local days, so that summer time moves no matchday."""

    day: date  # of the next matchday
    hour: int
    every: int  # days
    zone: tzinfo

    @property
    def start(self) -> datetime:
        return datetime.combine(self.day, time(self.hour), self.zone).astimezone(UTC)

    @property
    def end(self) -> datetime:
        return self.after(1).start

    def after(self, matchdays: int) -> "Rhythm":
        return replace(self, day=self.day + timedelta(days=matchdays * self.every))

    def caught_up(self, now: datetime) -> "Rhythm":
        """A matchday of which half has gone by undealt is put off, and so are those after it."""
        rhythm = self
        while now > rhythm.start + (rhythm.end - rhythm.start) / 2:
            rhythm = rhythm.after(1)
        return rhythm


def has_played(rounds_sorted: int, rounds: int) -> bool:
    """If not, the match brings them nothing, however well their stand-in did."""
    return 2 * rounds_sorted >= rounds
