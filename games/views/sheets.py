"""What is laid over a table, which stays as it is. Opened by its address, each is a whole page."""

from dataclasses import dataclass
from typing import ClassVar

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import addresses
from accounts.faces import Face
from accounts.guests import current_user
from games.models import Match
from games.projections.players import Player
from games.projections.results import PastOrder, Results, one_swap_away, orders_of
from games.projections.sight import Sight
from games.projections.tricks import ShownTrick, last_trick
from games.records import read_rounds
from games.rules.swaps import Swap
from games.screen import Screen
from games.views.protocol import go_to, open_table
from games.views.table_screen import is_htmx


@dataclass(frozen=True)
class PastRound:
    """Its results, or one trick of its replay."""

    template: ClassVar = "games/sheets/round.html"
    studied: int
    tricks: int
    shown: ShownTrick | None
    results: Results | None
    swap: Swap | None


@dataclass(frozen=True)
class PastOrders:
    template: ClassVar = "games/sheets/orders.html"
    players: list[tuple[Player, list[PastOrder]]]

    @property
    def has_stand_in(self) -> bool:
        return any(order.by_stand_in for _player, orders in self.players for order in orders)


@dataclass(frozen=True)
class Menu:
    template: ClassVar = "games/sheets/menu.html"
    link: str
    is_running: bool
    faces: tuple[Face, ...] = tuple(Face)


@dataclass(frozen=True)
class SheetScreen(Screen):
    template = "games/sheet.html"
    title: str
    sheet: PastRound | PastOrders | Menu
    sight: Sight
    match: Match
    here: str
    you: Player | None


@require_safe
def study_round(request: HttpRequest, code: str, number: int) -> HttpResponse:
    sight = _sight(request, code)
    if not 1 <= number <= sight.rounds_finished:
        if number == sight.round_number:
            return go_to(request, sight.match.get_absolute_url())
        raise Http404
    result, trick = sight.result(number), request.GET.get("trick", "")
    tricks, title = len(result.tricks), _("Round %(number)s") % {"number": number}
    if trick in [str(each.number) for each in result.tricks]:
        shown = last_trick(result.up_to(int(trick)), sight.players)
        sheet, title = PastRound(number, tricks, shown, None, None), f"{title} · {shown.title}"
    else:
        swap = one_swap_away(sight, number)
        sheet = PastRound(number, tricks, None, Results(sight, number), swap)
    return _show(request, sight, title, sheet)


@require_safe
def study_player(request: HttpRequest, code: str, colour: str) -> HttpResponse:
    sight = _sight(request, code)
    player = next((player for player in sight.players if player.colour == colour), None)
    if player is None:
        raise Http404
    return _show(request, sight, player.labels[1], PastOrders([(player, orders_of(sight, player))]))


@require_safe
def study_everyone(request: HttpRequest, code: str) -> HttpResponse:
    sight = _sight(request, code)
    players = sorted(sight.players, key=lambda player: player.is_you)
    sheet = PastOrders([(player, orders_of(sight, player)) for player in players])
    return _show(request, sight, _("All orders"), sheet)


@require_safe
def menu(request: HttpRequest, code: str) -> HttpResponse:
    sight = _sight(request, code)
    link = addresses.shared_url(request, sight.match.get_absolute_url())
    is_running = not (sight.has_seen_the_end or sight.match.was_given_up)
    return _show(request, sight, _("At the table"), Menu(link, is_running))


def _sight(request: HttpRequest, code: str) -> Sight:
    table = open_table(request, code)
    read_rounds([table])
    return Sight(table, table.seat_of(current_user(request)))


def _show(
    request: HttpRequest, sight: Sight, title: str, sheet: PastRound | PastOrders | Menu
) -> HttpResponse:
    match = sight.match
    screen = SheetScreen(title, sheet, sight, match, match.get_absolute_url(), sight.you)
    return screen.render(request, "sheet" if is_htmx(request) else "")
