"""Past matches, and the people who played them."""

from dataclasses import dataclass

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.guests import current_user, signed_in
from accounts.models import User
from games.history import matches, profiles, ratings
from games.history.forms import HistoryForm
from games.screen import Screen


@dataclass(frozen=True)
class MatchList(Screen):
    template = "history/matches.html"
    form: HistoryForm
    page: matches.Page
    is_filtered: bool


@dataclass(frozen=True)
class ProfilePage(Screen):
    template = "history/profile.html"
    profile: profiles.Profile
    enough: int = profiles.ENOUGH_ROUNDS


@dataclass(frozen=True)
class LeaderboardPage(Screen):
    template = "history/leaderboard.html"
    board: ratings.Leaderboard


@require_safe
@login_required
def match_list(request: HttpRequest) -> HttpResponse:
    form = HistoryForm(request.GET)
    form.full_clean()  # a filter that makes no sense is explained, and left out
    chosen = form.chosen()
    page = matches.page(signed_in(request), chosen, form.cleaned_data.get("before"))
    return MatchList(form, page, is_filtered=chosen != matches.Filter()).render(request)


@require_safe
def player(request: HttpRequest, name: str) -> HttpResponse:
    member = User.objects.member_named(name)
    if member is None:
        raise Http404
    return ProfilePage(profiles.profile(member, current_user(request))).render(request)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    return LeaderboardPage(ratings.leaderboard(current_user(request))).render(request)
