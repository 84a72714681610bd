"""Looking at a table. Nothing here changes a match."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.guests import current_user
from accounts.models import User
from games import codes
from games.models import Match
from games.table.forms.seats import SinceForm
from games.table.live import presence
from games.table.projections import revenge, series
from games.table.records import Table
from games.table.venue import venues
from games.table.views.decorators import go_to, open_table, sign_in_first
from games.table.views.table_screen import show


@require_safe
def match(request: HttpRequest, code: str) -> HttpResponse:
    user = current_user(request)
    if user is None and request.headers.get("X-Seat"):
        return sign_in_first(request, code)  # their session ran out while they played
    table = open_table(request, code)
    seat = table.seat_of(user)
    has_a_seat = seat is not None and not table.match.has_ended
    if user and not has_a_seat and (dealt := _dealt_away(request, table, user)):
        return go_to(request, dealt.get_absolute_url())
    if table.match.has_ended and (onward := _onward(request, table)):
        return go_to(request, onward.get_absolute_url())
    if user and (seat is None or seat.is_invited):
        venues().note_watcher(code, user)
    if seat:
        presence.heard.add(seat.pk)  # a page without a socket shows that it is there by asking
    return show(request, table)


@require_safe
def mistyped(request: HttpRequest, typed: str, screen: str = "") -> HttpResponse:
    """An address typed by hand, as on a television: lower case, a dash, no final slash."""
    code = codes.read(typed)
    if not codes.could_be(code):
        raise Http404
    return redirect("tv" if screen else "match", code)


@require_safe
def tv(request: HttpRequest, code: str) -> HttpResponse:
    table = open_table(request, code)
    latest = series.latest(table.match)
    if latest != table.match and not revenge.is_being_answered(table.match, latest):
        return go_to(request, reverse("tv", args=[latest.code]))
    return show(request, table, tv=True)


def _dealt_away(request: HttpRequest, table: Table, user: User) -> Match | None:
    form = SinceForm({"since": request.GET.get("opened", request.GET.get("since"))})
    since = form.cleaned_data["since"] if form.is_valid() else None
    return venues().dealt_away(table.match, user, since)


def _onward(request: HttpRequest, table: Table) -> Match | None:
    """Where someone belongs who is looking at a match that has ended, if not here."""
    match, form = table.match, SinceForm(request.GET)
    if not match.has_begun and match.rematch_of and not match.ended_by_owner:
        messages.info(request, _("The revenge is off. Anyone can start another."))
        return match.rematch_of
    since = form.cleaned_data["since"] if form.is_valid() else None
    return revenge.carried_to(table, current_user(request), since) if since else None
