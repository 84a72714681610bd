"""A rival's past, at the table: in a sheet, or in one line beside the hand."""

from dataclasses import dataclass
from typing import ClassVar

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.screen import Screen
from games.history import habits, rivalries
from games.models import Seat
from games.projections.players import Player
from games.projections.results import PastOrder, before_the_match, orders_of
from games.projections.sight import Sight
from games.views.sheets import PastOrders, show_sheet, sight_of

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
    here: str
    player: Player
    past: Past | None


@require_safe
def sheet(request: HttpRequest, code: str, colour: str) -> HttpResponse:
    sight = sight_of(request, code)
    player = _player(sight, colour)
    study = Study([(player, orders_of(sight, player))], player, _past(sight, player))
    return show_sheet(request, sight, player.labels[1], study)


@require_safe
def hint(request: HttpRequest, code: str, colour: str) -> HttpResponse:
    sight = sight_of(request, code)
    player = _player(sight, colour)
    return Hint(sight.match.get_absolute_url(), player, _past(sight, player)).render(
        request, "hint"
    )


def _player(sight: Sight, colour: str) -> Player:
    for player in sight.players:
        if player.colour == colour:
            return player
    raise Http404


def _past(sight: Sight, player: Player) -> Past | None:
    """Of a person, for someone who is playing them."""
    viewer = sight.seat.user if sight.seat else None
    if not (viewer and player.user_id) or player.is_you:
        return None
    rival = User.objects.get(pk=player.user_id)
    earlier = Seat.objects.results_for(viewer).exclude(match=sight.match)
    orders = habits.own_orders(rival, earlier)
    openings = [before_the_match(player, match[0]) for match in orders[-OPENINGS:]]
    return Past(rivalries.between(viewer, rival, earlier), habits.habits(orders), openings)
