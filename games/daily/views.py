from dataclasses import dataclass
from datetime import date

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from accounts import addresses, zones
from accounts.guests import current_user
from accounts.screen import Screen
from games.daily import actions, making, projections
from games.daily.models import Attempt
from games.table.views.starting import may_host, starter


@dataclass(frozen=True)
class DayPage(Screen):
    template = "daily/day.html"
    today: date
    date: date
    rivals: list[projections.Rival]
    attempt: Attempt | None
    outcome: projections.Outcome | None
    streak: projections.Streak
    calendar: list[projections.Square]
    shared: str


def today(request: HttpRequest) -> date:
    return timezone.localdate(timezone=zones.named(request.COOKIES.get("zone", "")))


@require_http_methods(["GET", "HEAD", "POST"])
def day(request: HttpRequest, when: date | None = None) -> HttpResponse:
    """The form names its date, so that a page from before midnight deals the rivals it shows."""
    user, now = current_user(request), today(request)
    when = when or now
    attempts = list(user.daily_attempts.filter(day=when).order_by("-pk")) if user else []
    if not (attempts or projections.first_day(now) <= when <= now):
        raise Http404
    shown = making.day_of(when)
    if request.method == "POST":
        if not may_host(request):
            return redirect_to_login(request.path)
        return redirect(actions.deal(starter(request), shown, is_today=when >= now))
    attempt = attempts[0] if attempts else None
    outcome = projections.outcome(attempt) if attempt and attempt.percent is not None else None
    return DayPage(
        now,
        when,
        projections.rivals(shown, is_solved=outcome is not None),
        attempt,
        outcome,
        projections.streak(user, now) if user else projections.Streak(),
        projections.calendar(user, now),
        outcome.to_share(addresses.shared_url(request, reverse("daily"))) if outcome else "",
    ).render(request)


@require_safe
def score(request: HttpRequest, code: str) -> HttpResponse:
    """The table knows its code, but not its day."""
    attempt = Attempt.objects.filter(match__code=code, user=current_user(request)).first()
    return redirect("daily_day", attempt.day_id) if attempt else redirect("daily")
