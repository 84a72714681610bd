"""One address for a club's television: its standings, or whichever match is on."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts import addresses, guests
from accounts.screen import Screen
from games.clubs.models import Club
from games.clubs.projections.evening import Evening, evening, on_tv
from games.clubs.projections.scores import Scores
from games.clubs.views.protocol import find_club, link_was_replaced
from games.records import Table
from games.views.table import note_watcher
from games.views.table_screen import is_htmx, show


@dataclass(frozen=True)
class Wall(Screen):
    template = "clubs/tv.html"
    club: Club
    scores: Scores
    evening: Evening
    link: str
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
    follows = f"{request.path}?on={showing}"
    if match:
        note_watcher(request, match.code)
        response = show(request, Table.load(match.code), tv=True, follows=follows)
    else:
        # The cookie alone does not tell the new link: someone who was removed may have one.
        may_share = found.has_the_link or found.member
        link = addresses.shared_url(request, club.get_absolute_url()) if may_share else ""
        scores = Scores(club, None)
        wall = Wall(club, scores, evening(club, scores, None), link, follows)
        response = wall.render(request, "wall" if is_htmx(request) else "")
    if not is_known:
        guests.remember(response, cookie, str(club.tv_generation))
    return response
