"""A season's matches, the tables of ended seasons, and striking a match."""

from dataclasses import dataclass

from django.contrib import messages
from django.core.paginator import Page
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.screen import Screen
from games.clubs.actions import scores
from games.clubs.forms import SeasonForm, StrikeForm
from games.clubs.models import Club, Ruling, Season
from games.clubs.projections.results import Played, matches_of, merges_of
from games.clubs.projections.scores import Row, Scores
from games.clubs.views.decorators import action, open_club
from games.table.views.decorators import read


@dataclass(frozen=True)
class Results(Screen):
    template = "clubs/results.html"
    club: Club
    season: Season
    rows: list[Row]  # if it has ended
    you: User
    page: Page[int]
    matches: list[Played]
    merges: list[Ruling]
    may_strike: bool
    has_a_league: bool


@require_safe
def page(request: HttpRequest, code: str) -> HttpResponse:
    found = open_club(request, code)
    if found.member is None:
        return redirect(found.club)
    club, user, form = found.club, found.member.user, SeasonForm(request.GET)
    known = Scores(club, user)
    season = known.season
    if form.is_valid():
        season = get_object_or_404(club.seasons, number=form.cleaned_data["season"])
    is_current = season == known.season
    return Results(
        club,
        season,
        [] if is_current else known.final_table(season),
        user,
        *matches_of(season, known.unseen, request.GET.get("page")),
        merges=merges_of(club) if is_current else [],
        may_strike=is_current and found.member in club.organisers(),
        has_a_league=club.leagues.exists(),
    ).render(request)


@action
def strike(request: HttpRequest, club: Club, user: User) -> HttpResponse:
    data = read(StrikeForm, request)
    scores.strike(club, user, data["match"], is_struck=data["on"])
    done = _("The match no longer counts.") if data["on"] else _("The match counts again.")
    messages.success(request, done)
    return redirect(reverse("club_results", args=[club.code], query={"page": data["page"] or 1}))
