"""Looking at a table. Nothing here changes a match."""

from asgiref.sync import async_to_sync
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.guests import current_user
from games import codes
from games.live import presence
from games.projections import revenge
from games.views.protocol import go_to, open_table, sign_in_first
from games.views.table_screen import is_htmx, show


@require_safe
def match(request: HttpRequest, code: str) -> HttpResponse:
    user = current_user(request)
    if user is None and request.headers.get("X-Seat"):
        return sign_in_first(request, code)  # their session ran out while they played
    table = open_table(request, code)
    if seat := table.seat_of(user):
        presence.heard.add(seat.pk)  # a page without a socket shows that it is there by asking
    else:
        _note_watcher(request, code)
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
    latest = revenge.latest_in_line(table.match)
    if latest != table.match:
        return go_to(request, reverse("tv", args=[latest.code]))
    _note_watcher(request, code)
    return show(request, table, tv=True)


def _note_watcher(request: HttpRequest, code: str) -> None:
    """For one without a socket. Only an open page asks again, unlike a link's preview."""
    if is_htmx(request):
        async_to_sync(presence.note_watcher)(code)
