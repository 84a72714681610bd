"""Sorting, revealing, and moving on."""

from django.http import HttpRequest, HttpResponse
from django_htmx.http import reswap

from accounts.models import User
from games.rules import MOST_TRICKS
from games.table.actions import hints, play, reveal
from games.table.actions.play import Move
from games.table.events import only_moves
from games.table.forms.moves import CursorForm, DraftForm, MoveForm, RevealForm, RoundForm
from games.table.projections.stages import choosing_key
from games.table.views.decorators import Answer, action, read
from games.table.views.locked import Locked


@action
def lock(request: HttpRequest, code: str, user: User) -> Answer:
    move = read(MoveForm, request)["move"]
    outcome = play.lock(code, user, move)
    # The hint beside a hand stays until the player has locked one of that kind.
    hints.retire(user, ["showdown" if move.showdown else "slots"])
    # The hand on the screen is the hand that was just sent, and the room is pushed the rest.
    if outcome.events and only_moves(outcome.events) and _was_made_on_this_screen(request, move):
        return reswap(Locked.of(outcome.table, user).render(request), "none")
    return outcome


def _was_made_on_this_screen(request: HttpRequest, move: Move) -> bool:
    return request.headers.get("X-Stage") == choosing_key(move.round, move.after)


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
    return reveal.reveal(code, user, data["round"], data["up_to"] or MOST_TRICKS)


@action
def next_round(request: HttpRequest, code: str, user: User) -> Answer:
    return reveal.next_round(code, user, read(RoundForm, request)["round"])


@action
def catch_up(request: HttpRequest, code: str, user: User) -> Answer:
    return reveal.catch_up(code, user)
