"""The two ways to take a rival on: the real one, or their double."""

from dataclasses import dataclass

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import limits
from accounts.guests import current_user
from accounts.models import User
from accounts.names import isolated
from accounts.screen import Screen
from games.history import doubles, rivalries
from games.history.forms import ChallengeForm
from games.models import Colour, Seat
from games.table.actions import challenges
from games.table.actions.challenges import Terms
from games.table.actions.refusals import Refused
from games.table.projections import practice
from games.table.views.starting import may_host, starter

FRIENDS = 8
LAST_CHOICE = "challenge"  # in the session


@dataclass(frozen=True)
class Sheet(Screen):
    template = "history/challenge.html"
    rival: User
    friends: list[tuple[User, bool]]  # each with whether they are ticked
    form: ChallengeForm
    colour: str
    may_practise: bool
    refusal: str
    colours: tuple[Colour, ...] = tuple(Colour)


def challenge(request: HttpRequest) -> HttpResponse:
    """A GET opens the sheet. A POST that leaves a choice out takes the last one."""
    user, is_post = current_user(request), request.method == "POST"
    form = ChallengeForm(request.POST if is_post else request.GET, viewer=user)
    if not form.rivals:
        return _nobody_picked(request)
    if user is None or not may_host(request):
        return redirect_to_login(reverse("challenge", query={"rival": form.rivals[0].reference}))
    if user in form.rivals:
        messages.error(request, _("You cannot challenge yourself, but you can play your double."))
        return redirect("own_profile")
    last = request.session.get(LAST_CHOICE, {})
    terms = form.terms(Terms(**last.get("terms", {}), colour=user.favourite_colour))
    if not is_post:
        is_same_rival = last.get("rivals", [])[:1] == [each.pk for each in form.rivals]
        again = rivalries.all_known_to(user, last["rivals"]) if is_same_rival else []
        return _sheet(request, user, again or form.rivals, terms)
    try:
        form.require_valid()
        return _deal(request, user, form.rivals, terms)
    except Refused as refusal:
        return _sheet(request, user, form.rivals, terms, str(refusal))


def _deal(request: HttpRequest, user: User, rivals: list[User], terms: Terms) -> HttpResponse:
    match = challenges.already_sent(user, rivals, terms)
    if match:
        messages.info(request, _("You have sent this very challenge already. Here it is."))
    else:
        for _rival in rivals:
            limits.INVITATIONS.spend(user.pk)
        match = challenges.challenge(starter(request), rivals, terms)
    request.session[LAST_CHOICE] = {
        "rivals": [rival.pk for rival in rivals],
        # The colour is their favourite, and a house rule is chosen each time.
        "terms": {"length": terms.length, "pace": terms.pace},
    }
    return redirect(match)


def _sheet(
    request: HttpRequest, user: User, rivals: list[User], terms: Terms, refusal: str = ""
) -> HttpResponse:
    rival, *ticked = rivals
    regulars = [r.rival for r in rivalries.regulars(user, Seat.objects.results_for(user), FRIENDS)]
    ticked_rules = dict.fromkeys(terms.house_rules.split(), True)
    return Sheet(
        rival,
        [(each, each in ticked) for each in dict.fromkeys(ticked + regulars) if each != rival],
        ChallengeForm(
            initial={"rounds": terms.length, "pace": terms.pace, **ticked_rules}, viewer=user
        ),
        terms.colour or Colour.WHITE,
        practice.has_double(rival, user),
        refusal,
    ).render(request, status=409 if refusal else 200)


def practise(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")
    if not may_host(request):
        return redirect_to_login(reverse("home"))
    form = ChallengeForm(request.POST, viewer=current_user(request))
    if not form.rivals:
        return _nobody_picked(request)
    try:
        form.require_valid()
        match, left_out = doubles.practise(starter(request), form.rivals, form.terms(Terms()))
    except Refused as refusal:
        messages.error(request, str(refusal))
        first = form.rivals[0]
        return redirect("player", first.username) if first.has_profile else redirect("home")
    if form.ruleset() != match.ruleset:
        messages.info(request, _("Doubles know only the usual game, so this is one."))
    if left_out:
        names = ", ".join(isolated(person.name) for person in left_out)
        messages.info(request, _("There is no double of %(names)s.") % {"names": names})
    return redirect(match)


def _nobody_picked(request: HttpRequest) -> HttpResponse:
    messages.error(request, _("Pick one to five people whom you know."))
    return redirect("leaderboard")
