"""Whom a player waits for, and how to remind them."""

from dataclasses import dataclass
from typing import ClassVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import addresses, limits
from accounts.guests import current_user
from accounts.models import User
from accounts.notifications import outbox
from games.table.actions import nudges
from games.table.forms.seats import SeatForm
from games.table.projections.player_view import PlayerView
from games.table.projections.players import Player
from games.table.records import waits
from games.table.views.decorators import Answer, action, open_table, read
from games.table.views.sheets import show_sheet
from games.table.views.table_screen import is_htmx


@dataclass(frozen=True)
class Awaited:
    player: Player
    is_reached: bool
    is_nudged: bool


@dataclass(frozen=True)
class Nudges:
    template: ClassVar[str] = "table/sheets/nudges.html"
    awaited: list[Awaited]
    link: str


@require_safe
def sheet(request: HttpRequest, code: str) -> HttpResponse:
    table = open_table(request, code)
    view = PlayerView.of(table, current_user(request))
    seat = view.seat
    awaited = [
        Awaited(
            view.player(other),
            is_reached=outbox.reaches(other.user),
            is_nudged=limits.NUDGES.is_taken((seat.user_id, other.user_id)),
        )
        for other in (waits.awaited_by(table, seat) if seat else [])
        if seat and other.user
    ]
    link = addresses.shared_url(request, table.match.get_absolute_url())
    return show_sheet(request, view, _("Waiting for"), Nudges(awaited, link))


@action
def nudge(request: HttpRequest, code: str, user: User) -> Answer:
    nudges.nudge(open_table(request, code), user, read(SeatForm, request)["seat"])
    return HttpResponse(status=204) if is_htmx(request) else redirect("awaited", code)
