"""Shared by a club's views: finding the club, checking membership, and showing refusals."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts import limits
from accounts.guests import current_user, signed_in
from accounts.models import User
from games.clubs import lookup
from games.clubs.models import Club
from games.table.actions.refusals import NotAllowed, Refused
from games.table.views.decorators import View
from games.table.views.starting import may_host, starter


def find_club(request: HttpRequest, code: str) -> lookup.Visit:
    try:
        found = lookup.visit(code, current_user(request), limits.address(request))
    except Club.DoesNotExist:
        raise Http404 from None
    if found.is_removed:
        raise PermissionDenied(_("The organiser has removed you from this club."))
    return found


def open_club(request: HttpRequest, code: str) -> lookup.Visit:
    found = find_club(request, code)
    if not (found.member or found.has_the_link):
        raise link_was_replaced()
    return found


def link_was_replaced() -> PermissionDenied:
    return PermissionDenied(_("This club has a new link. Ask one of its members for it."))


def host(request: HttpRequest) -> User:
    """The member who starts a match, if this site lets them."""
    if not may_host(request):
        raise Refused(_("On this site, a player with an account starts the match."))
    return starter(request)


def action(view: Callable[[HttpRequest, Club, User], HttpResponse]) -> View:
    """A member's POST to their club. If it is refused, the club's page says why."""

    @wraps(view)
    def wrapper(request: HttpRequest, code: str) -> HttpResponse:
        found = open_club(request, code)
        if request.method != "POST":
            return redirect(found.club)
        if current_user(request) is None:
            return redirect_to_login(found.club.get_absolute_url())
        if found.member is None:
            raise PermissionDenied(_("You are not a member of this club."))
        try:
            return view(request, found.club, signed_in(request))
        except NotAllowed as refusal:
            raise PermissionDenied(str(refusal)) from None
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(found.club)

    return wrapper
