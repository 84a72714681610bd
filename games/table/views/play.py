"""Sorting, revealing, and moving on."""

from django.http import HttpRequest, HttpResponse

from accounts.models import User
from games.rules import TRICKS
from games.table.actions import hints, play, reveal
from games.table.forms.moves import CursorForm, DraftForm, MoveForm, NextRoundForm, RevealForm
from games.table.views.decorators import Answer, action, read


@action
def lock(request: HttpRequest, code: str, user: User) -> Answer:
    move = read(MoveForm, request)["move"]
    outcome = play.lock(code, user, move)
    # The hint beside a hand stays until the player has locked one of that kind.
    hints.retire(user, ["showdown" if move.showdown else "slots"])
    return outcome


@action
def draft(request: HttpRequest, code: str, user: User) -> Answer:
    """From a page that has no socket, like the next."""
    data = read(DraftForm, request)
    play.save_draft(code, user, data["move"], data["time"])
    return HttpResponse(status=204)


@action
def cursor(request: HttpRequest, code: str, user: User) -> Answer:
    data = read(CursorForm, request)
    reveal.reveal(code, user, data["round"], data["up_to"])
    hints.retire(user, data["hints"])
    return HttpResponse(status=204)


@action
def turn_over(request: HttpRequest, code: str, user: User) -> Answer:
    """From a page without scripts, which needs the server for each trick."""
    data = read(RevealForm, request)
    return reveal.reveal(code, user, data["round"], data["up_to"] or TRICKS)


@action
def next_round(request: HttpRequest, code: str, user: User) -> Answer:
    data = read(NextRoundForm, request)
    return reveal.next_round(code, user, data["round"], has_seen_all=data["has_seen_all"])


@action
def catch_up(request: HttpRequest, code: str, user: User) -> Answer:
    return reveal.catch_up(code, user)
