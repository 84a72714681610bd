"""What a player may see of the daily table. Habits and best orders wait until they have played."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Count, Q, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs.projections import fellow_members
from games.daily.models import Attempt, Day
from games.rules import TRICKS, Order
from games.table.projections.player_view import PlayerView
from games.table.projections.players import BOT_NAMES
from games.table.projections.results import orders_in
from games.table.records import Table

WEEKS = 5  # of the calendar, and so of the days that can be practised
CLUB_MATES = 20
BARS = 5


@dataclass(frozen=True)
class Streak:
    days: int = 0
    today: int | None = None  # percent


def streak(user: User, today: date) -> Streak:
    """Days in a row up to today. It stands until today is over."""
    scores = _scored().filter(user=user, day__lte=today).order_by("-day")
    days, todays, expected = 0, None, today
    for day, percent in scores.values_list("day", "percent").iterator(100):
        if day != expected - timedelta(days=not days and day < today):
            break
        todays = percent if day == today else todays
        days, expected = days + 1, day - timedelta(days=1)
    return Streak(days, todays)


@dataclass(frozen=True)
class Square:
    date: date
    percent: int | None
    is_practice: bool


def first_day(today: date) -> date:
    return today - timedelta(weeks=WEEKS - 1, days=today.weekday())


def calendar(user: User | None, today: date) -> list[Square]:
    """From a Monday to today."""
    first = first_day(today)
    attempts = user.daily_attempts.filter(day__gte=first).exclude(percent=None) if user else []
    played = {a.day_id: a for a in sorted(attempts, key=lambda attempt: not attempt.is_practice)}
    dates = (first + timedelta(days=n) for n in range((today - first).days + 1))
    return [
        Square(day, played[day].percent, played[day].is_practice)
        if day in played
        else Square(day, None, is_practice=False)
        for day in dates
    ]


@dataclass(frozen=True)
class Rival:
    name: str
    colour: str
    orders: list[Order]
    habit: str = ""

    @property
    def face(self) -> str:
        return self.name.lower()


def rivals(day: Day, *, is_solved: bool) -> list[Rival]:
    return [
        Rival(
            BOT_NAMES[colour],
            colour,
            [
                tuple(cards[:TRICKS])
                for cards in (*each.earlier, *(each.rounds if is_solved else ()))
            ],
            _explain(each.habit, slips=each.slips) if is_solved else "",
        )
        for colour, each in zip(day.colours, day.puzzle.rivals, strict=True)
    ]


def _explain(habit: str, *, slips: bool) -> str:
    sentences = {
        "favourite": _("Plays the same order every round."),
        "alternating": _("Plays two orders in turn."),
        "mirror": _("Plays the last order backwards."),
        "later": _("Moves every card one slot later. The last comes round to the front."),
        "earlier": _("Moves every card one slot earlier. The first goes round to the back."),
        "climbing": _("Plays one higher in every slot. After the 10 comes the 1."),
        "saving": _("Plays 1 to 10, with two neighbours swapped."),
        "spending": _("Plays 10 to 1, with two neighbours swapped."),
        "anchored": _("Keeps the 7, 8, 9 and 10 in their slots, and shuffles the rest."),
    }
    slip = _("To hide that, two cards trade places each time.") if slips else ""
    return f"{sentences[habit]} {slip}".strip()


@dataclass(frozen=True)
class Round:
    own: Order
    points: int
    best: Order
    best_points: int

    @property
    def bar(self) -> str:
        filled = BARS * self.points // max(self.best_points, 1)
        return "🟨" * filled + "⬛" * (BARS - filled)


@dataclass(frozen=True)
class Outcome:
    attempt: Attempt
    rounds: list[Round]
    others: int
    outscored: int
    club_mates: list[Attempt]

    @property
    def points(self) -> int:
        return sum(each.points for each in self.rounds)

    @property
    def best_points(self) -> int:
        return sum(each.best_points for each in self.rounds)

    def to_share(self, link: str) -> str:
        """It names no card and no habit."""
        facts = {
            "date": date_format(self.attempt.day_id, "MONTH_DAY_FORMAT"),
            "n": self.attempt.percent,
        }
        title = _("YooLoo daily table, %(date)s: %(n)d%%") % facts
        return "\n".join([title, " ".join(each.bar for each in self.rounds), link])


def outcome(attempt: Attempt) -> Outcome:
    table, puzzle = Table.load(attempt.match.code), attempt.day.puzzle
    played = zip(
        PlayerView(table, None).finished, puzzle.best_orders, puzzle.best_points, strict=True
    )
    scored = _scored().filter(day=attempt.day)
    counts = scored.exclude(user=attempt.user).aggregate(
        others=Count("pk"), outscored=Count("pk", filter=Q(percent__lt=attempt.percent))
    )
    mates = scored.filter(user__in=fellow_members(attempt.user)).select_related("user")
    return Outcome(
        attempt,
        [Round(orders_in(r)[-1], r.points[-1], tuple(best), most) for r, best, most in played],
        club_mates=list(mates.order_by("-percent", "pk")[:CLUB_MATES]),
        **counts,
    )


def _scored() -> QuerySet[Attempt]:
    return Attempt.objects.filter(is_practice=False, percent__isnull=False)
