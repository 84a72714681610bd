"""How the site is going.

Nothing here asks whether a match has ended. The owner plays too, and could tell from that whether
a showdown follows the tricks that they have yet to turn over.
"""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from itertools import pairwise

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Match, Round, Seat

DAYS = 30
WEEK = timedelta(days=7)
FACES = 12  # of those who are playing now
HEIGHT = 100  # of the plot, in its own units
STUB = 1  # so that a day without a match still has its place


@dataclass(frozen=True)
class Day:
    date: date
    matches: int
    height: int

    @property
    def top(self) -> int:
        return HEIGHT - self.height


@dataclass(frozen=True)
class Figures:
    days: list[Day]  # oldest first
    playing: int
    some_playing: list[User]
    this_week: int
    week_before: int
    came_back: int  # of those of the week before

    @property
    def total(self) -> int:
        return sum(day.matches for day in self.days)

    @property
    def most(self) -> int:
        return max(day.matches for day in self.days)

    @property
    def share_back(self) -> int | None:
        return round(100 * self.came_back / self.week_before) if self.week_before else None

    @property
    def more_playing(self) -> int:
        return self.playing - len(self.some_playing)


def figures(zone: tzinfo) -> Figures:
    at_a_table = Seat.objects.filter(seen_at__isnull=False).values("user")
    playing = User.objects.filter(pk__in=at_a_table, is_active=True)
    this_week, week_before = _people_by_week()
    return Figures(
        days=_days(zone),
        playing=playing.count(),
        some_playing=list(playing.order_by("pk")[:FACES]),
        this_week=len(this_week),
        week_before=len(week_before),
        came_back=len(this_week & week_before),
    )


def _played() -> QuerySet[Match]:
    """Those that got through their first round."""
    first_round = Round.objects.filter(match=OuterRef("pk"), number=1, tricks__gt=0)
    return Match.objects.filter(Exists(first_round))


def _days(zone: tzinfo) -> list[Day]:
    """By the day on which a match was opened. SQLite would run Python for each row's date."""
    today = timezone.localdate(timezone=zone)
    dates = [today + timedelta(days=n) for n in range(1 - DAYS, 2)]
    midnights = [datetime.combine(each, time(), zone) for each in dates]
    by_day = {
        f"day_{n}": Count("pk", filter=Q(created_at__gte=start, created_at__lt=end))
        for n, (start, end) in enumerate(pairwise(midnights))
    }
    counts = _played().filter(created_at__gte=midnights[0]).aggregate(**by_day).values()
    most = max(*counts, 1)
    return [
        Day(each, count, STUB + round((HEIGHT - STUB) * count / most))
        for each, count in zip(dates, counts, strict=False)
    ]


def _people_by_week() -> tuple[set[int], set[int]]:
    week_ago = timezone.now() - WEEK

    def people(matches: QuerySet[Match], *also: Q) -> set[int]:
        seats = Seat.objects.filter(*also, match__in=matches, user__isnull=False)
        return set(seats.values_list("user", flat=True).distinct())

    older = _played().filter(created_at__lt=week_ago)
    began = people(_played().filter(created_at__gte=week_ago))
    played_on = people(older.filter(moved_at__gte=week_ago), Q(status=Seat.Status.SEATED))
    return began | played_on, people(older.filter(created_at__gte=week_ago - WEEK))
