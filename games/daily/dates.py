"""Which day it is for a player, and which days count for them."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import Self

from django.http import HttpRequest

from accounts import zones
from games import site_time

DAY = timedelta(days=1)
GRACE = timedelta(hours=12)  # a day counts if it is begun by noon on the next
EARLIEST_ZONE = timedelta(hours=14)  # ahead of UTC
WEEKS = 5  # of the calendar


@dataclass(frozen=True)
class Dates:
    local: datetime
    today: date

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        local = site_time.now().astimezone(zones.named(request.COOKIES.get("zone", "")))
        return cls(local, local.date())

    def after_playing(self, day: date | None) -> Self:
        """A player's day never goes back, so a flight west takes none away."""
        return replace(self, today=max(self.today, day or self.today))

    @property
    def oldest_that_counts(self) -> date:
        return (self.local - GRACE).date()

    @property
    def first_of_calendar(self) -> date:
        """A Monday."""
        return self.today - timedelta(weeks=WEEKS - 1, days=self.today.weekday())


def has_begun_somewhere(day: date) -> bool:
    """So a link that a friend shares from further east opens too."""
    return day <= (site_time.now() + EARLIEST_ZONE).date()
