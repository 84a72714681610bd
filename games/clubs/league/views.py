"""A league's pages, and the forms that lead from them."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import addresses
from accounts.models import User
from accounts.screen import Screen
from games import timestamps
from games.clubs import presence
from games.clubs.forms import ViewForm
from games.clubs.league import actions, calendar, game_night
from games.clubs.league.forms import EntryForm, LeagueForm, MatchdayForm
from games.clubs.league.projections import Dates, LeagueView, Ranking, Seating, rulings_in
from games.clubs.models import Club, League, Matchday, Member, Ruling
from games.clubs.projections.board import LEAGUE, Board, Viewer
from games.clubs.projections.scores import Scores
from games.clubs.venues import dealt_to
from games.clubs.views.decorators import action, host, open_club
from games.table.actions.refusals import Refused
from games.table.forms.seats import SinceForm
from games.table.views.decorators import go_to, read
from games.table.views.table_screen import is_htmx


@dataclass(frozen=True)
class LeaguePage(Screen):
    template = "clubs/league/league.html"
    club: Club
    league: League
    viewer: Viewer
    regions: dict[str, object]
    is_in: bool
    takes_players: bool
    is_organiser: bool
    inside: list[Member]
    outside: list[Member]
    refused: list[User]  # by the viewer, among the league's players
    rulings: list[tuple[Ruling, bool]]
    feed: str
    subscription: str
    socket: str
    now: int  # milliseconds


@dataclass(frozen=True)
class NewLeague(Screen):
    template = "clubs/league/new.html"
    club: Club
    form: LeagueForm


@dataclass(frozen=True)
class MatchdayPage(Screen):
    template = "clubs/league/matchday.html"
    club: Club
    league: League
    matchday: Matchday | None  # None if the league was called off before its first
    has_next: bool
    dates: Dates | None
    tables: list[Seating]
    ranking: Ranking | None  # of a league that a later one has replaced
    earlier: League | None


@require_safe
def league(request: HttpRequest, code: str) -> HttpResponse:
    found = open_club(request, code)
    club, since = found.club, SinceForm(request.GET)
    if found.member is None:
        return go_to(request, club.get_absolute_url())
    if not found.has_the_link:
        return go_to(request, reverse("club_league", args=[club.code]))
    user = found.member.user
    if since.is_valid() and (
        match := dealt_to(club.matches.all(), user, since.cleaned_data["since"])
    ):
        return go_to(request, match.get_absolute_url())
    presence.arrive(found.member)
    now, board = timestamps.now(), Board(club, user)
    if (view := board.league) is None:
        return go_to(request, club.get_absolute_url())
    viewer, language = Viewer(user, LEAGUE, ViewForm(request.GET).chosen()[1]), get_language()
    asked = {"language": language, "scores": LEAGUE, "whole": viewer.wants_all}
    path = reverse("calendar", args=[calendar.token_of(club)], query={"language": language})
    feed = addresses.shared_url(request, path)
    decided = {*view.roster, *view.dropped_out}
    return LeaguePage(
        club=club,
        league=view.league,
        viewer=viewer,
        regions=board.regions(viewer),
        is_in=user.pk in view.roster,
        takes_players=bool(view.to_come),
        is_organiser=board.is_organiser(viewer),
        inside=[member for member in board.scores.members if member.user_id in view.roster],
        outside=[member for member in board.scores.members if member.user_id not in decided],
        refused=list(user.refuses.filter(pk__in=view.roster)) if view.to_come else [],
        rulings=rulings_in(view.league),
        feed=feed,
        subscription=urlsplit(feed)._replace(scheme="webcal").geturl(),
        socket=reverse("club_socket", "games.clubs.routing", args=[code], query=asked),
        now=now,
    ).render(request, "live" if is_htmx(request) else "")


@require_safe
def matchday(request: HttpRequest, code: str) -> HttpResponse:
    found = open_club(request, code)
    club, form = found.club, MatchdayForm(request.GET)
    leagues = club.leagues.order_by("-pk")
    if found.member is None or not (latest := leagues.first()):
        return redirect(club)
    asked = form.cleaned_data if form.is_valid() else {}
    shown = leagues.filter(pk=asked.get("league") or 0).first() or latest
    user, scores = found.member.user, Scores(club, found.member.user)
    view = LeagueView(shown, scores.members, scores.unseen)
    wanted = [each for each in view.matchdays if each.number == asked.get("matchday")]
    day = next(filter(None, [*wanted, view.current, *view.to_come, *view.matchdays[::-1]]), None)
    return MatchdayPage(
        club=club,
        league=shown,
        matchday=day,
        has_next=day is not None and day != view.matchdays[-1],
        dates=view.dates.get(day) if day else None,
        tables=view.seatings(day, user) if day else [],
        ranking=None if shown == latest else view.ranking(user, None),
        earlier=leagues.filter(pk__lt=shown.pk).first(),
    ).render(request)


def new(request: HttpRequest, code: str) -> HttpResponse:
    found = open_club(request, code)
    club = found.club
    if found.member is None:
        return redirect(club)
    if found.member not in club.organisers():
        raise PermissionDenied(_("Only an organiser can do that."))
    if club.leagues.running().exists():
        return redirect("club_league", club.code)
    data = request.POST if request.method == "POST" else None
    members = list(club.members.current().select_related("user"))
    form = LeagueForm(data, members, request.COOKIES.get("zone", ""))
    if form.is_valid():
        try:
            actions.start(club, host(request), zone=form.zone, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("club_league", club.code)
    return NewLeague(club, form).render(request)


@action
def another(request: HttpRequest, club: Club, user: User) -> HttpResponse:
    actions.start_another(club, host(request))
    return redirect("club_league", club.code)


@action
def deal(request: HttpRequest, club: Club, user: User) -> HttpResponse:
    since = timestamps.now()
    game_night.deal(club, host(request), read(MatchdayForm, request)["matchday"] or 0)
    # That page leads whoever has just been dealt on to their table.
    return redirect(reverse("club_league", args=[club.code], query={"since": since}))


@action
def enter(request: HttpRequest, club: Club, user: User) -> HttpResponse:
    data = read(EntryForm, request)
    actions.enter(club, user, data["person"], is_in=data["on"])
    messages.success(request, _("Saved. It holds from the next matchday on."))
    return redirect("club_league", club.code)


@action
def call_off(request: HttpRequest, club: Club, user: User) -> HttpResponse:
    actions.call_off(club, user)
    messages.success(request, _("The league is called off."))
    return redirect(club)


@require_safe
def feed(request: HttpRequest, token: str) -> HttpResponse:
    """A calendar sends no cookie, so the address names the subscriber's language."""
    if (club := calendar.club_of(token)) is None:
        return HttpResponseNotFound()  # for a program, which needs no page
    language = request.GET.get("language", "")
    with translation.override(language if language in dict(settings.LANGUAGES) else "en"):
        text = calendar.feed(club, addresses.shared_url(request, reverse("clubs")))
    return HttpResponse(text, content_type="text/calendar; charset=utf-8")
