"""What the games add to the views of `accounts`, which know nothing of them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from accounts.guests import current_user
from accounts.models import User
from games.account import belongings
from games.actions import users
from games.listeners import notices

View = Callable[..., HttpResponseBase]


def bringing_seats(view: View) -> View:
    """For a view that signs someone in: whatever they had as a guest comes along."""

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        before = current_user(request)
        was_guest = before is not None and before.is_guest
        response = view(request, **arguments)
        if before and was_guest and (after := current_user(request)) and after != before:
            _adopt(request, before, after)
        return response

    return wrapper


def _adopt(request: HttpRequest, guest: User, owner: User) -> None:
    shared = belongings.adopt(guest, owner)
    if owner.is_guest:
        # A browser remembers one guest, so signing out would not lead back to the first.
        shared = [code for code in shared if users.keep_one_seat(code, guest, owner)]
        message = _("You had two seats in match %(code)s. You have left the one from this device.")
    else:
        message = _(
            "Your account already has a seat in match %(code)s, so your guest seat there "
            "stays separate. Sign out to play it."
        )
    for code in shared:
        messages.warning(request, message % {"code": code})


def catching_up(view: View) -> View:
    """For a view that can make someone reachable: they are told what is waiting for them."""

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        response = view(request, **arguments)
        if request.method == "POST" and (user := current_user(request)):
            user.refresh_from_db()
            notices.catch_up(user)
        return response

    return wrapper
