"""The two ways to take a rival on: the real one, or their double."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import limits
from accounts.guests import current_user
from accounts.models import User
from games.history import doubles, rivalries
from games.history.forms import RivalsForm
from games.models import Match
from games.table.actions import challenges
from games.table.actions.refusals import Refused
from games.table.views.starting import may_host, starter


def challenge(request: HttpRequest) -> HttpResponse:
    def deal(rivals: list[User]) -> Match:
        user = current_user(request)
        if user is None or user in rivals:
            raise Refused(_("Sign in first, so that they know who is challenging them."))
        for _rival in rivals:
            limits.INVITATIONS.spend(user.pk)
        return challenges.challenge(starter(request), rivals)

    return _start(request, deal)


def practise(request: HttpRequest) -> HttpResponse:
    return _start(request, lambda people: doubles.practise(starter(request), people))


def _start(request: HttpRequest, deal: Callable[[list[User]], Match]) -> HttpResponse:
    form, user = RivalsForm(request.POST), current_user(request)
    if request.method != "POST":
        return redirect("home")
    if not may_host(request):
        return redirect_to_login(reverse("home"))
    chosen = form.cleaned_data["rival"] if form.is_valid() else []
    rivals = [rival for pk in chosen if (rival := rivalries.known_to(user, pk))]
    try:
        if not rivals:
            raise Refused(_("Pick one to five people whom you know."))
        return redirect(deal(rivals))
    except Refused as refusal:
        messages.error(request, str(refusal))
        is_known = rivals and rivals[0].has_profile
        return redirect("player", rivals[0].username) if is_known else redirect("home")
