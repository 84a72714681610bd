"""Table talk and reactions."""

from dataclasses import dataclass
from typing import ClassVar

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.guests import current_user
from accounts.models import User
from accounts.screen import Screen
from games.models import ChatMessage, Reaction
from games.table.actions import hosting, talk
from games.table.forms.seats import SwitchForm
from games.table.forms.talk import LineForm, MuteForm, PlaceForm, ReactionForm
from games.table.live import reactions
from games.table.live.messages import React
from games.table.projections.player_view import PlayerView
from games.table.projections.players import names_at
from games.table.projections.talk import Lines, lines, place_of
from games.table.views.decorators import Answer, action, open_table, read
from games.table.views.sheets import show_sheet
from games.table.views.table_screen import is_htmx


@dataclass(frozen=True)
class Talk:
    template: ClassVar[str] = "table/sheets/talk.html"
    said: Lines
    others: list[tuple[User, str]]
    reactions: tuple[Reaction, ...] = tuple(Reaction)
    longest: int = ChatMessage.LONGEST


@dataclass(frozen=True)
class Said(Screen):
    template = "table/sheets/talk.html"
    said: Lines


@require_safe
def sheet(request: HttpRequest, code: str) -> HttpResponse:
    table, user = open_table(request, code), current_user(request)
    if not (user and table.is_in_company(user)):
        raise PermissionDenied(_("Only the players and the bench can talk here."))
    view = PlayerView.of(table, user)
    others = [each for each in names_at(table, table.voices).items() if each[0] != user]
    return show_sheet(request, view, _("Table talk"), Talk(lines(table, user, view.place), others))


@require_safe
def fetch(request: HttpRequest, code: str) -> HttpResponse:
    table, user, form = open_table(request, code), current_user(request), PlaceForm(request.GET)
    if user is None:
        return Said(Lines([], None, [])).render(request, "lines")
    place = place_of(table, user, form.cleaned_data["at"] if form.is_valid() else 0)
    return Said(lines(table, user, place)).render(request, "lines")


@action
def say(request: HttpRequest, code: str, user: User) -> Answer:
    table, data = open_table(request, code), read(LineForm, request)
    talk.say(table, user, data["text"], place_of(table, user, data["at"]))
    return _done(request, code)


@action
def react(request: HttpRequest, code: str, user: User) -> Answer:
    """Passes on a reaction from a page that has no socket."""
    data = read(ReactionForm, request)
    reactions.pass_on(code, user, React(data["reaction"], data["at"] or 0))
    return _done(request, code)


@action
def mute(request: HttpRequest, code: str, user: User) -> Answer:
    data = read(MuteForm, request)
    talk.mute(
        open_table(request, code), user, data["mute"] or data["unmute"], on=bool(data["mute"])
    )
    return _done(request, code)


@action
def read_strangers(request: HttpRequest, code: str, user: User) -> Answer:
    open_table(request, code)
    talk.read_strangers(user, on=read(SwitchForm, request)["on"])
    return _done(request, code)


@action
def switch(request: HttpRequest, code: str, user: User) -> Answer:
    return hosting.switch_talk(code, user, on=read(SwitchForm, request)["on"])


def _done(request: HttpRequest, code: str) -> HttpResponse:
    return HttpResponse(status=204) if is_htmx(request) else redirect("talk", code)
