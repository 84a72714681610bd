"""A rival's past, at the table: in a sheet, or in one line beside the hand."""

from dataclasses import dataclass
from typing import ClassVar

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.screen import Screen
from games.history import habits, rivalries
from games.models import Match, Seat
from games.table.projections.player_view import PlayerView
from games.table.projections.players import Player
from games.table.projections.results import PastOrder, before_the_match, orders_of
from games.table.views.sheets import PastOrders, show_sheet, view_of

OPENINGS = 3


@dataclass(frozen=True)
class Past:
    rivalry: rivalries.Rivalry
    habits: habits.Habits | None
    openings: list[PastOrder]  # of their latest matches, the newest last


@dataclass(frozen=True)
class Study(PastOrders):
    template: ClassVar[str] = "history/study.html"
    player: Player
    past: Past | None


@dataclass(frozen=True)
class Hint(Screen):
    template = "history/study.html"
    match: Match
    player: Player
    past: Past | None


@require_safe
def sheet(request: HttpRequest, code: str, colour: str) -> HttpResponse:
    view = view_of(request, code)
    player = _player(view, colour)
    study = Study([(player, orders_of(view, player))], player, _past(view, player))
    return show_sheet(request, view, player.name, study)


@require_safe
def hint(request: HttpRequest, code: str, colour: str) -> HttpResponse:
    view = view_of(request, code)
    player = _player(view, colour)
    return Hint(view.match, player, _past(view, player)).render(request, "hint")


def _player(view: PlayerView, colour: str) -> Player:
    for player in view.players:
        if player.colour == colour:
            return player
    raise Http404


def _past(view: PlayerView, player: Player) -> Past | None:
    """The player's habits and record against the viewer. None for a bot, or for a watcher."""
    viewer = view.seat.user if view.seat else None
    if not (viewer and player.user_id) or player.is_you:
        return None
    rival = User.objects.get(pk=player.user_id)
    earlier = Seat.objects.results_for(viewer).exclude(match=view.match)
    orders = habits.own_orders(rival, earlier, view.match.ruleset)
    openings = [before_the_match(player, match[0]) for match in orders[-OPENINGS:]]
    return Past(rivalries.between(viewer, rival, earlier), habits.habits(orders), openings)
