"""Past matches, and the people who played them."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.guests import current_user, signed_in
from accounts.models import User
from games.history import matches, profiles, ratings
from games.history.forms import HistoryForm


@require_safe
@login_required
def match_list(request: HttpRequest) -> HttpResponse:
    form = HistoryForm(request.GET)
    form.full_clean()  # a filter that makes no sense is explained, and left out
    chosen = form.chosen()
    page = matches.page(signed_in(request), chosen, form.cleaned_data.get("before"))
    context = {"form": form, "page": page, "is_filtered": chosen != matches.Filter()}
    return render(request, "history/matches.html", context)


@require_safe
def player(request: HttpRequest, name: str) -> HttpResponse:
    member = User.objects.member_named(name)
    if member is None:
        raise Http404
    context = {
        "profile": profiles.profile(member, current_user(request)),
        "enough": profiles.ENOUGH_ROUNDS,
    }
    return render(request, "history/profile.html", context)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    return render(
        request, "history/leaderboard.html", {"board": ratings.leaderboard(current_user(request))}
    )
