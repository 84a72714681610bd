"""What a player may see of the daily table. Habits and best orders wait until they have played."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Count, Q, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs.projections import fellow_members
from games.daily.dates import DAY, Dates
from games.daily.models import Attempt, Day
from games.rules import TRICKS, Order
from games.table.projections.player_view import PlayerView
from games.table.projections.players import BOT_NAMES
from games.table.projections.results import orders_in
from games.table.records import Table

CLUB_MATES = 20
BARS = 5


@dataclass(frozen=True)
class Streak:
    days: int = 0
    latest: date | None = None
    percent: int | None = None  # on that day


def streak(user: User | None, dates: Dates) -> Streak:
    """Days in a row. It stands for as long as the day after its last can still be begun."""
    if user is None:
        return Streak()
    scores = _scored().filter(user=user).order_by("-day").values_list("day", "percent")
    run, earliest = [], dates.oldest_that_counts - DAY
    for day, percent in scores.iterator(100):
        if day < earliest:
            break
        run.append((day, percent))
        earliest = min(day, dates.oldest_that_counts) - DAY  # a gap may still be filled
    return Streak(len(run), *run[0]) if run else Streak()


@dataclass(frozen=True)
class Progress:
    """Where a player stands with one day."""

    counted: Attempt | None
    practice: Attempt | None
    is_practice: bool  # what the button deals or resumes

    @property
    def scored(self) -> Attempt | None:
        """The result to show. Practice never hides the one that counts."""
        attempts = (self.counted, self.practice)
        return next((each for each in attempts if each and each.percent is not None), None)

    @property
    def open(self) -> Attempt | None:
        attempts = (self.counted, self.practice)
        return next((each for each in attempts if each and not each.match.has_ended), None)

    @property
    def may_play(self) -> bool:
        return self.is_practice or not (self.counted and self.counted.match.has_ended)


def progress(user: User | None, day: date, dates: Dates) -> Progress:
    attempts = user.daily_attempts.filter(day=day).select_related("match") if user else []
    by_kind = {attempt.is_practice: attempt for attempt in attempts}
    counted, practice = by_kind.get(False), by_kind.get(True)
    if counted:
        is_practice = counted.match.has_ended and day < dates.today
    else:  # whoever has practised knows the cards
        is_practice = practice is not None or day < dates.oldest_that_counts
    return Progress(counted, practice, is_practice)


@dataclass(frozen=True)
class Square:
    date: date
    percent: int | None
    is_practice: bool


def calendar(user: User | None, dates: Dates) -> list[Square]:
    """From a Monday to today."""
    first, today = dates.first_of_calendar, dates.today
    attempts = user.daily_attempts.filter(day__gte=first).exclude(percent=None) if user else []
    played = {a.day_id: a for a in sorted(attempts, key=lambda attempt: not attempt.is_practice)}
    days = (first + timedelta(days=n) for n in range((today - first).days + 1))
    return [
        Square(day, played[day].percent, played[day].is_practice)
        if day in played
        else Square(day, None, is_practice=False)
        for day in days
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
    scored = _scored().none() if attempt.is_practice else _scored().filter(day=attempt.day)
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
