"""Past matches, and the people who played them."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.guests import current_user, signed_in
from accounts.models import User
from games.forms import HistoryForm
from games.projections import history, profile, ratings


@require_safe
@login_required
def matches(request: HttpRequest) -> HttpResponse:
    form = HistoryForm(request.GET)
    form.full_clean()  # a filter that makes no sense is explained, and left out
    chosen = form.chosen()
    page = history.page(signed_in(request), chosen, form.cleaned_data.get("before"))
    context = {"form": form, "page": page, "is_filtered": chosen != history.Filter()}
    return render(request, "games/history.html", context)


@require_safe
def player(request: HttpRequest, name: str) -> HttpResponse:
    member = User.objects.member_named(name)
    if member is None:
        raise Http404
    context = {
        "profile": profile.profile(member, current_user(request)),
        "enough": profile.ENOUGH_ROUNDS,
    }
    return render(request, "games/profile.html", context)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    return render(
        request, "games/leaderboard.html", {"board": ratings.leaderboard(current_user(request))}
    )
