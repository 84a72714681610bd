"""One address for a club's television: its standings, or whichever tables are on."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from accounts import addresses, guests
from accounts.screen import Screen
from games.clubs.models import Club
from games.clubs.tv.forms import FeaturedForm
from games.clubs.tv.programme import Programme
from games.clubs.tv.tickets import Ticket
from games.clubs.views.decorators import find_club, link_was_replaced
from games.models import Reaction
from games.table.records import Table
from games.table.views.table_screen import is_htmx, show


@dataclass(frozen=True)
class ClubTV(Screen):
    template = "clubs/tv.html"
    name: str
    stage: str
    tables: str
    socket: str
    fetch: str
    all_reactions: tuple[Reaction, ...] = tuple(Reaction)
    tv: bool = True


@require_safe
def tv(request: HttpRequest, code: str) -> HttpResponse:
    """A television that was set up is known by a cookie, and so outlasts a change of the link."""
    found = find_club(request, code)
    club, cookie = found.club, f"tv-{found.club.pk}"
    is_known = request.get_signed_cookie(cookie, default=None) == str(club.tv_generation)
    # The cookie alone does not tell the new link: someone who was removed may have one.
    may_share = found.has_the_link or found.member is not None
    if not (may_share or is_known):
        raise link_was_replaced()
    ticket = Ticket(addresses.shared_url(request, "/"), get_language() or "", may_share)
    signed = {"ticket": ticket.signed(club)}
    if is_htmx(request):
        is_valid = request.GET.get("ticket") == signed["ticket"]
        return _news(request, club, ticket) if is_valid else HttpResponseClientRefresh()
    programme = Programme(club)
    programme.read()
    response = ClubTV(
        name=club.name,
        stage=programme.render_stage(ticket),
        tables=programme.render_tables(oob=False),
        socket=reverse("club_tv_socket", "games.clubs.routing", args=[code], query=signed),
        fetch=reverse("club_tv", args=[code], query=signed),
    ).render(request)
    if not is_known:
        guests.remember(response, cookie, str(club.tv_generation))
    return response


def _news(request: HttpRequest, club: Club, ticket: Ticket) -> HttpResponse:
    """A page that has a socket asks only about its own table. The socket says when to change."""
    before = FeaturedForm(request.GET).featured()
    if "pushed" in request.GET:
        if before is None:
            return HttpResponse(status=204)
        return _same_table(request, club, ticket, before.code)
    programme = Programme(club, before)
    programme.read()
    if before and before.code == programme.on:
        response = _same_table(request, club, ticket, before.code)
    else:
        response = trigger_client_event(HttpResponse(programme.render_stage(ticket)), "new-table")
    response.write(programme.render_tables())
    return response


def _same_table(request: HttpRequest, club: Club, ticket: Ticket, code: str) -> HttpResponse:
    get_object_or_404(club.matches, match__code=code)
    return show(request, Table.load(code), tv=True, venue=ticket.venue(club))
