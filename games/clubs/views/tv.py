"""One address for a club's television: its standings, or whichever match is on."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts import addresses, guests
from accounts.screen import Screen
from games.clubs import venues
from games.clubs.models import Club
from games.clubs.projections.board import Board, Here
from games.clubs.projections.scores import Row
from games.clubs.projections.tv import on_tv
from games.clubs.views.decorators import find_club, link_was_replaced
from games.table.records import Table
from games.table.views.table_screen import is_htmx, show

ROWS, FACES = 8, 12


@dataclass(frozen=True)
class ClubTV(Screen):
    template = "clubs/tv.html"
    club: Club
    tonight: list[Row]
    season: list[Row]
    here: Here
    link: str
    socket: str
    follows: str
    tv: bool = True


@require_safe
def tv(request: HttpRequest, code: str) -> HttpResponse:
    """A television that was set up is known by a cookie, and so outlasts a change of the link."""
    found = find_club(request, code)
    club, cookie = found.club, f"tv-{found.club.pk}"
    is_known = request.get_signed_cookie(cookie, default=None) == str(club.tv_generation)
    if not (found.has_the_link or found.member or is_known):
        raise link_was_replaced()
    match = on_tv(club)
    showing = match.code if match else ""
    if is_htmx(request) and request.GET.get("on") != showing:
        return HttpResponseClientRefresh()
    if "check" in request.GET:
        return HttpResponse(status=204)
    follows = reverse("club_tv", args=[code], query={"on": showing})
    # The cookie alone does not tell the new link: someone who was removed may have one.
    may_share = found.has_the_link or found.member
    if match:
        venue = venues.links_to(request, club) if may_share else None
        response = show(request, Table.load(match.code), tv=True, follows=follows, venue=venue)
    else:
        link = addresses.shared_url(request, club.get_absolute_url()) if may_share else ""
        board = Board(club)
        response = ClubTV(
            club=club,
            tonight=board.rows("tonight")[:ROWS],
            season=board.rows("season")[:ROWS],
            here=board.here(FACES),
            link=link,
            socket=reverse("club_socket", "games.clubs.routing", args=[code]),
            follows=follows,
        ).render(request, "wall" if is_htmx(request) else "")
    if not is_known:
        guests.remember(response, cookie, str(club.tv_generation))
    return response
