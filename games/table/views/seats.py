"""Going during a match, and the host's say in it."""

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games.table.actions import hosting, leaving
from games.table.actions.dispatch import Outcome
from games.table.forms.seats import DeclineForm, PersonForm, SeatForm
from games.table.views.decorators import Answer, action, go_to, read


@action
def leave(request: HttpRequest, code: str, user: User) -> Answer:
    return _back(request, leaving.leave(code, user), user)


@action
def decline(request: HttpRequest, code: str, user: User) -> Answer:
    data = read(DeclineForm, request)
    outcome = leaving.decline(code, user, for_good=data["for_good"])
    if data["for_good"]:
        messages.info(
            request, _("They cannot invite you again. You can undo that in your account.")
        )
    return go_to(request, reverse("home")) if data["stay"] else _back(request, outcome, user)


@action
def refuse(request: HttpRequest, code: str, user: User) -> Answer:
    table = leaving.refuse(code, user, read(PersonForm, request)["person"]).table
    messages.info(request, _("You will not be seated together again. Your account can undo that."))
    return go_to(request, table.match.get_absolute_url() if table.row_of(user) else reverse("home"))


def _back(request: HttpRequest, outcome: Outcome, user: User) -> Answer:
    """Someone who backs out of a revenge is at the standings again."""
    old = None if outcome.table.row_of(user) else outcome.table.match.rematch_of
    return go_to(request, old.get_absolute_url() if old else reverse("home"))


@action
def go_on(request: HttpRequest, code: str, user: User) -> Answer:
    return hosting.go_on(code, user)


@action
def remove(request: HttpRequest, code: str, user: User) -> Answer:
    return leaving.remove(code, user, read(SeatForm, request)["seat"])


@action
def hand_to_bot(request: HttpRequest, code: str, user: User) -> Answer:
    return hosting.hand_to_bot(code, user, read(SeatForm, request)["seat"])


@action
def play_live(request: HttpRequest, code: str, user: User) -> Answer:
    return hosting.play_live(code, user)


@action
def pause(request: HttpRequest, code: str, user: User) -> Answer:
    return hosting.pause(code, user)


@action
def resume(request: HttpRequest, code: str, user: User) -> Answer:
    return hosting.resume(code, user)
