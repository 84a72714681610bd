"""Table talk and reactions."""

from dataclasses import dataclass
from typing import ClassVar

from asgiref.sync import async_to_sync
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.guests import current_user
from accounts.models import User
from accounts.screen import Screen
from games.actions import hosting, talk
from games.actions.refusals import Refused
from games.forms.seats import SwitchForm
from games.forms.talk import LineForm, MuteForm, PlaceForm, ReactionForm
from games.live import reactions
from games.live.messages import React
from games.models import Line, Reaction
from games.projections.sight import Sight
from games.projections.talk import Lines, lines
from games.records import Table
from games.rules import TRICKS
from games.views.protocol import Answer, action, open_table, read
from games.views.sheets import show_sheet
from games.views.table_screen import is_htmx


@dataclass(frozen=True)
class Talk:
    template: ClassVar[str] = "games/sheets/talk.html"
    said: Lines
    others: list[User]
    reactions: tuple[Reaction, ...] = tuple(Reaction)
    longest: int = Line.LONGEST


@dataclass(frozen=True)
class Said(Screen):
    template = "games/sheets/talk.html"
    said: Lines


@require_safe
def sheet(request: HttpRequest, code: str) -> HttpResponse:
    table, user = open_table(request, code), current_user(request)
    if not (user and table.is_in_company(user)):
        raise PermissionDenied(_("Only the players and the bench can talk here."))
    sight = Sight.of(table, user)
    others = [person for person in table.voices if person != user]
    return show_sheet(
        request, sight, _("Table talk"), Talk(lines(table, user, sight.place), others)
    )


@require_safe
def fetch(request: HttpRequest, code: str) -> HttpResponse:
    table, user, form = open_table(request, code), current_user(request), PlaceForm(request.GET)
    if user is None:
        return Said(Lines([], None, [])).render(request, "lines")
    place = _place(table, user, form.cleaned_data["at"] if form.is_valid() else 0)
    return Said(lines(table, user, place)).render(request, "lines")


@action
def say(request: HttpRequest, code: str, user: User) -> Answer:
    table, data = open_table(request, code), read(LineForm, request)
    talk.say(table, user, data["text"], _place(table, user, data["at"]))
    return _done(request, code)


@action
def react(request: HttpRequest, code: str, user: User) -> Answer:
    """From a page that has no socket."""
    table, data = open_table(request, code), read(ReactionForm, request)
    talk.require_a_voice(table, user)
    reaction = React(data["reaction"], _place(table, user, data["at"]))
    if not async_to_sync(reactions.pass_on)(code, user, reaction):
        raise Refused(_("That is a lot of reactions. Wait a few seconds."))
    return _done(request, code)


@action
def mute(request: HttpRequest, code: str, user: User) -> Answer:
    data = read(MuteForm, request)
    talk.mute(
        open_table(request, code), user, data["mute"] or data["unmute"], on=bool(data["mute"])
    )
    return _done(request, code)


@action
def switch(request: HttpRequest, code: str, user: User) -> Answer:
    return hosting.switch_talk(code, user, on=read(SwitchForm, request)["on"])


def _place(table: Table, user: User, claimed: int | None) -> int:
    """A player's page may be further than the server knows, but only within its round."""
    sight = Sight.of(table, user)
    furthest = sight.round_number * TRICKS if sight.seat else sight.place
    return max(sight.place, min(claimed or 0, furthest))


def _done(request: HttpRequest, code: str) -> HttpResponse:
    return HttpResponse(status=204) if is_htmx(request) else redirect("talk", code)
