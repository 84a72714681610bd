"""Sorting, revealing, and moving on."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django_htmx.http import reswap

from accounts.models import User
from games import hints
from games.actions import play, reveal
from games.forms import DraftForm, MoveForm, RevealForm, RoundForm
from games.projections.sight import Sight
from games.projections.tricks import last_trick
from games.rules import TRICKS
from games.views.protocol import Outcome, action, read
from games.views.screen import is_htmx


@action
def lock(request: HttpRequest, code: str, user: User) -> Outcome:
    move = read(MoveForm, request)["move"]
    table = play.lock(code, user, move)
    hints.retire_after(user, move)
    return table


@action
def draft(request: HttpRequest, code: str, user: User) -> Outcome:
    data = read(DraftForm, request)
    play.save_draft(code, user, data["move"], data["time"])
    return HttpResponse(status=204)


@action
def turn_over(request: HttpRequest, code: str, user: User) -> Outcome:
    data = read(RevealForm, request)
    table = reveal.reveal(code, user, data["round"], data["up_to"] or TRICKS)
    sight = Sight(table, table.seat_of(user))
    if not (is_htmx(request) and data["up_to"] and sight.round_number == data["round"]):
        return table
    # Only the trick is swapped. The stack stays, so that no tap falls between two stacks.
    shown = last_trick(sight.current.up_to(TRICKS), sight.players)
    hint, here = hints.give_for_trick(user, shown), table.match.get_absolute_url()
    partial = render_to_string("games/turned.html", {"shown": shown, "hint": hint, "here": here})
    return reswap(HttpResponse(partial), "none")


@action
def next_round(request: HttpRequest, code: str, user: User) -> Outcome:
    return reveal.next_round(code, user, after=read(RoundForm, request)["round"])


@action
def catch_up(request: HttpRequest, code: str, user: User) -> Outcome:
    return reveal.catch_up(code, user)
