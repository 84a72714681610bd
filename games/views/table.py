"""Looking at a table. Nothing here changes a match."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import addresses
from accounts.guests import current_user
from games import codes
from games.live import presence
from games.projections import results, revenge
from games.projections.sight import Sight
from games.projections.tricks import last_trick
from games.views.protocol import go_to, open_table, sign_in_first
from games.views.screen import is_htmx, show


@require_safe
def match(request: HttpRequest, code: str) -> HttpResponse:
    user = current_user(request)
    if user is None and request.headers.get("X-Seat"):
        return sign_in_first(request, code)  # their session ran out while they played
    table = open_table(request, code)
    if seat := table.seat_of(user):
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
    latest = revenge.latest_in_line(table.match)
    if latest != table.match:
        return go_to(request, reverse("tv", args=[latest.code]))
    return show(request, table, tv=True)


@require_safe
def study_round(request: HttpRequest, code: str, number: int) -> HttpResponse:
    sight = _sight(request, code)
    if not 1 <= number <= sight.rounds_finished:
        if number == sight.round_number:
            return go_to(request, sight.match.get_absolute_url())
        raise Http404
    result = sight.result(number)
    context: dict[str, Any] = {"studied": number, "tricks": len(result.tricks)}
    trick = request.GET.get("trick", "")
    if trick in [str(each.number) for each in result.tricks]:
        context["shown"] = last_trick(result.up_to(int(trick)), sight.players)
    else:
        context |= {
            "results": results.results(sight, number),
            "swap": results.one_swap_away(sight, number),
        }
    return _sheet(request, sight, "round", _("Round %(number)d") % {"number": number}, context)


@require_safe
def study_player(request: HttpRequest, code: str, colour: str) -> HttpResponse:
    sight = _sight(request, code)
    player = next((player for player in sight.players if player.colour == colour), None)
    if player is None:
        raise Http404
    orders = results.orders_of(sight, player)
    context = {
        "player": player,
        "orders": orders,
        "has_stand_in": any(o.by_stand_in for o in orders),
    }
    return _sheet(request, sight, "orders", player.name, context)


@require_safe
def menu(request: HttpRequest, code: str) -> HttpResponse:
    sight = _sight(request, code)
    context = {
        "link": addresses.shared_url(request, sight.match.get_absolute_url()),
        "is_running": not (sight.has_seen_the_end or sight.match.was_given_up),
    }
    return _sheet(request, sight, "menu", _("At the table"), context)


def _sight(request: HttpRequest, code: str) -> Sight:
    table = open_table(request, code)
    return Sight(table, table.seat_of(current_user(request)))


def _sheet(
    request: HttpRequest, sight: Sight, name: str, title: str, context: dict[str, Any]
) -> HttpResponse:
    """Laid over the table, which stays as it is. Opened by its address, it is a whole page."""
    context |= {
        "sheet": f"games/sheets/{name}.html",
        "title": title,
        "sight": sight,
        "you": sight.you,
        "match": sight.match,
        "here": sight.match.get_absolute_url(),
    }
    return render(
        request, "games/sheet.html" if is_htmx(request) else "games/sheet_page.html", context
    )
