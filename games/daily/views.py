from dataclasses import dataclass
from datetime import date

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts import addresses
from accounts.guests import current_user
from accounts.screen import Screen
from games.daily import actions, making, projections
from games.daily.dates import Dates, has_begun_somewhere
from games.daily.models import Attempt, Day
from games.table.projections.examples import example
from games.table.projections.tricks import ShownTrick
from games.table.views.starting import may_host, starter

EXAMPLE = (10, 10, 3, 7)


@dataclass(frozen=True)
class DayPage(Screen):
    template = "daily/day.html"
    dates: Dates
    date: date
    rivals: list[projections.Rival]
    progress: projections.Progress
    outcome: projections.Outcome | None
    streak: projections.Streak
    calendar: list[projections.Square]
    shared: str
    is_new: bool  # to the daily table, and so in need of its rules
    example: ShownTrick


@dataclass(frozen=True)
class NoSuchDay(Screen):
    template = "daily/no_such_day.html"
    is_ahead: bool


@require_http_methods(["GET", "HEAD", "POST"])
def day(request: HttpRequest, when: date | None = None) -> HttpResponse:
    """The form names its date, so that a page from before midnight deals the rivals it shows."""
    user, dates = current_user(request), Dates.of(request)
    streak = projections.streak(user, dates)
    dates = dates.after_playing(streak.latest)
    when = when or dates.today
    is_kept = when >= dates.first_of_calendar or Day.objects.filter(date=when).exists()
    if not (is_kept and has_begun_somewhere(when)):
        return NoSuchDay(is_ahead=is_kept).render(request, status=404)
    shown, progress = making.day_of(when), projections.progress(user, when, dates)
    if request.method == "POST":
        return _deal(request, shown, progress)
    outcome = projections.outcome(progress.scored) if progress.scored else None
    link = addresses.shared_url(request, reverse("daily_day", args=[when]))
    return DayPage(
        dates,
        when,
        projections.rivals(shown, is_solved=outcome is not None),
        progress,
        outcome,
        streak,
        projections.calendar(user, dates),
        outcome.to_share(link) if outcome else "",
        is_new=not (user and user.daily_attempts.exclude(percent=None).exists()),
        example=example(EXAMPLE),
    ).render(request)


def _deal(request: HttpRequest, day: Day, progress: projections.Progress) -> HttpResponse:
    if not may_host(request):
        return redirect_to_login(request.path)
    if progress.is_practice and "counts" in request.POST:
        messages.info(request, _("This day no longer counts for you. You can still practise it."))
        return redirect("daily_day", day.date)
    return redirect(actions.deal(starter(request), day, counts=not progress.is_practice))


@require_safe
def score(request: HttpRequest, code: str) -> HttpResponse:
    attempt = Attempt.objects.filter(match__code=code, user=current_user(request)).first()
    return redirect("daily_day", attempt.day_id) if attempt else redirect("daily")
