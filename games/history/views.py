"""Past matches, and the people who played them."""

from dataclasses import dataclass

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.guests import current_user, signed_in
from accounts.models import User
from accounts.screen import Screen
from games.history import finding, matches, profiles, ratings, rivalries, rows
from games.history.forms import FindForm, HistoryForm
from games.models import Seat
from games.table.projections import practice
from games.table.views.table_screen import is_htmx

REGULARS = 3


@dataclass(frozen=True)
class MatchList(Screen):
    template = "history/matches.html"
    form: HistoryForm
    page: rows.Page
    featured: rows.Row | None
    chosen: matches.Filter
    rivalry: rivalries.Rivalry | None
    has_double: bool  # the rival
    is_filtered: bool


@dataclass(frozen=True)
class ProfilePage(Screen):
    template = "history/profile.html"
    profile: profiles.Profile


@dataclass(frozen=True)
class LeaderboardPage(Screen):
    template = "history/leaderboard.html"
    board: ratings.Leaderboard
    regulars: list[rivalries.Rivalry]
    form: FindForm
    found: finding.Found | None


@dataclass(frozen=True)
class FoundPlayers(Screen):
    template = "history/finding.html"
    form: FindForm
    found: finding.Found | None


@require_safe
@login_required
def match_list(request: HttpRequest) -> HttpResponse:
    form = HistoryForm(request.GET)
    form.full_clean()  # a filter that makes no sense is explained, and left out
    user, chosen = signed_in(request), form.chosen()
    visible = Seat.objects.results_for(user)
    rival = rivalries.known_to(user, chosen.rival) if chosen.rival else None
    rivalry = rivalries.between(user, rival, visible) if rival and rival != user else None
    page = rows.page(user, visible, chosen, form.cleaned_data.get("before"))
    return MatchList(
        form,
        page,
        featured=None if rivalry else page.featured,  # a rivalry has its own main button
        chosen=chosen,
        rivalry=rivalry,
        has_double=rivalry is not None and practice.has_double(rivalry.rival, user),
        is_filtered=chosen != matches.Filter(),
    ).render(request)


@require_safe
def player(request: HttpRequest, name: str) -> HttpResponse:
    member = User.objects.member_named(name)
    if member is None:
        raise Http404
    return ProfilePage(profiles.profile(member, current_user(request))).render(request)


@require_safe
@login_required
def own_profile(request: HttpRequest) -> HttpResponse:
    """The viewer's own profile. It has this address because a guest has no public one."""
    return ProfilePage(profiles.profile(signed_in(request), signed_in(request))).render(request)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    user, form = current_user(request), FindForm(request.GET)
    typed = form.cleaned_data["q"] if form.is_valid() else ""
    found = finding.find(typed, user) if typed else None
    if is_htmx(request):
        return FoundPlayers(form, found).render(request, "found")
    regulars = rivalries.regulars(user, Seat.objects.results_for(user), REGULARS) if user else []
    return LeaderboardPage(ratings.leaderboard(user), regulars, form, found).render(request)
