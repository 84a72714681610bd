"""What is laid over a table, which stays as it is. Opened by its address, each is a whole page."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import addresses
from accounts.faces import Face
from accounts.guests import current_user
from accounts.screen import Screen
from games.forms.seats import SettingsForm
from games.models import BenchPlace, Match
from games.projections import series
from games.projections.players import Player
from games.projections.results import PastOrder, Results, one_swap_away, orders_of
from games.projections.screens.lobby import Lobby
from games.projections.sight import Sight
from games.projections.tricks import ShownTrick, last_trick
from games.records import read_rounds
from games.rules.swaps import Swap
from games.views.protocol import go_to, open_table
from games.views.table_screen import is_htmx


class Sheet(Protocol):
    template: ClassVar[str]


@dataclass(frozen=True)
class PastRound:
    """Its results, or one trick of its replay."""

    template: ClassVar[str] = "games/sheets/round.html"
    studied: int
    tricks: int
    shown: ShownTrick | None
    results: Results | None
    swap: Swap | None


@dataclass(frozen=True)
class PastOrders:
    template: ClassVar[str] = "games/sheets/orders.html"
    players: list[tuple[Player, list[PastOrder]]]

    @property
    def has_stand_in(self) -> bool:
        return any(order.by_stand_in for _player, orders in self.players for order in orders)


@dataclass(frozen=True)
class Menu:
    template: ClassVar[str] = "games/sheets/menu.html"
    link: str
    is_running: bool
    is_forming: bool
    bench: list[BenchPlace]
    chain: series.Chain | None
    faces: tuple[Face, ...] = tuple(Face)


@dataclass(frozen=True)
class Setup:
    template: ClassVar[str] = "games/sheets/setup.html"
    lobby: Lobby
    settings: SettingsForm


@dataclass(frozen=True)
class SheetScreen(Screen):
    template = "games/sheet.html"
    title: str
    sheet: Sheet
    sight: Sight
    match: Match
    here: str
    you: Player | None


@require_safe
def study_round(request: HttpRequest, code: str, number: int) -> HttpResponse:
    sight = sight_of(request, code)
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
    return show_sheet(request, sight, title, sheet)


@require_safe
def study_everyone(request: HttpRequest, code: str) -> HttpResponse:
    sight = sight_of(request, code)
    players = sorted(sight.players, key=lambda player: player.is_you)
    sheet = PastOrders([(player, orders_of(sight, player)) for player in players])
    return show_sheet(request, sight, _("All orders"), sheet)


@require_safe
def menu(request: HttpRequest, code: str) -> HttpResponse:
    table = open_table(request, code)
    sight = Sight.of(table, current_user(request))
    sheet = Menu(
        link=addresses.shared_url(request, table.match.get_absolute_url()),
        is_running=not (sight.has_seen_the_end or table.match.was_given_up),
        is_forming=table.is_forming,
        bench=table.bench,
        chain=series.chain(sight),
    )
    return show_sheet(request, sight, _("At the table"), sheet)


@require_safe
def setup(request: HttpRequest, code: str) -> HttpResponse:
    """The lobby's controls, for a host whose first round is being sorted."""
    table = open_table(request, code)
    sight = Sight.of(table, current_user(request))
    if table.match.in_lobby or not (table.is_forming and sight.you and sight.you.is_host):
        return go_to(request, table.match.get_absolute_url())
    sheet = Setup(Lobby.of(table, sight), SettingsForm.of(table.match))
    return show_sheet(request, sight, _("Change setup"), sheet)


def sight_of(request: HttpRequest, code: str) -> Sight:
    table = open_table(request, code)
    read_rounds([table])
    return Sight.of(table, current_user(request))


def show_sheet(request: HttpRequest, sight: Sight, title: str, sheet: Sheet) -> HttpResponse:
    match = sight.match
    screen = SheetScreen(title, sheet, sight, match, match.get_absolute_url(), sight.you)
    return screen.render(request, "sheet" if is_htmx(request) else "")
