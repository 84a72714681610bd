"""What is laid over a table, which stays as it is. Opened by its address, each is a whole page."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import addresses
from accounts.faces import Face
from accounts.guests import current_user
from accounts.models import User
from accounts.screen import Screen
from games.models import Match
from games.table.forms.seats import SettingsForm
from games.table.projections import series
from games.table.projections.labels import numbered
from games.table.projections.player_view import PlayerView
from games.table.projections.players import Benched, Player, benched, names_at
from games.table.projections.results import PastOrder, Results, orders_of
from games.table.projections.screens.lobby import ColourChoice, Lobby, colour_choices, companions
from games.table.projections.stages import round_title
from games.table.projections.tricks import ShownTrick, last_trick
from games.table.projections.waiting import TOO_SOON
from games.table.records import Table, read_rounds, waits
from games.table.views.decorators import go_to, open_table
from games.table.views.table_screen import is_htmx


class Sheet(Protocol):
    template: ClassVar[str]


@dataclass(frozen=True)
class PastRound:
    """Its results, or one trick of its replay."""

    template: ClassVar[str] = "table/sheets/round.html"
    studied: int
    tricks: int
    shown: ShownTrick | None
    results: Results | None


@dataclass(frozen=True)
class PastOrders:
    template: ClassVar[str] = "table/sheets/orders.html"
    players: list[tuple[Player, list[PastOrder]]]

    @property
    def has_stand_in(self) -> bool:
        return any(order.by_stand_in for _player, orders in self.players for order in orders)


@dataclass(frozen=True)
class Menu:
    template: ClassVar[str] = "table/sheets/menu.html"
    link: str
    is_running: bool
    has_moves_left: bool  # as far as the viewer knows: whether a showdown follows is a spoiler
    may_remove: bool
    removal_counts: bool
    still_in_time: list[int]  # the ids of seats whose player has not had their time
    bench: list[Benched]
    chain: series.Chain | None
    too_soon: str
    awaited: list[Player]  # whom the viewer may hand to a bot
    strangers: list[Player]  # whom they may refuse
    reportable: list[tuple[User, str]]


@dataclass(frozen=True)
class Setup:
    template: ClassVar[str] = "table/sheets/setup.html"
    lobby: Lobby
    settings: SettingsForm
    link: str


@dataclass(frozen=True)
class Invitees:
    template: ClassVar[str] = "table/sheets/invite.html"
    companions: list[tuple[User, str]]  # each with a name that no other of them has
    is_full: bool


@dataclass(frozen=True)
class Look:
    template: ClassVar[str] = "table/sheets/look.html"
    colours: list[ColourChoice]  # none, once the first round is resolved
    faces: tuple[Face, ...] = tuple(Face)


@dataclass(frozen=True)
class SheetScreen(Screen):
    template = "table/sheet.html"
    title: str
    sheet: Sheet
    view: PlayerView
    match: Match
    here: str
    you: Player | None
    has_strip: bool  # the rounds, below a sheet that has no button of its own there


@require_safe
def study_round(request: HttpRequest, code: str, number: int) -> HttpResponse:
    view = view_of(request, code)
    if not 1 <= number <= view.rounds_finished:
        if number == view.round_number:
            return go_to(request, view.match.get_absolute_url())
        raise Http404
    result, trick = view.result(number), request.GET.get("trick", "")
    tricks, title = len(result.tricks), round_title(number)
    if trick in [str(each.number) for each in result.tricks]:
        shown = last_trick(result.up_to(int(trick)), view.players)
        sheet, title = PastRound(number, tricks, shown, None), f"{title} · {shown.title}"
    else:
        sheet = PastRound(number, tricks, None, Results(view, number))
    return show_sheet(request, view, title, sheet)


@require_safe
def study_everyone(request: HttpRequest, code: str) -> HttpResponse:
    view = view_of(request, code)
    players = sorted(view.players, key=lambda player: player.is_you)
    sheet = PastOrders([(player, orders_of(view, player)) for player in players])
    return show_sheet(request, view, _("All orders"), sheet)


@require_safe
def menu(request: HttpRequest, code: str) -> HttpResponse:
    table = open_table(request, code)
    view = PlayerView.of(table, current_user(request))
    has_moves_left = (
        table.match.has_begun
        and not table.match.was_given_up
        and (not table.is_last_round_played or view.is_picking)
    )
    may_hand_over = has_moves_left and view.you is not None and view.you.is_host
    others = [player for player in view.players if not (player.is_you or player.is_invited)]
    sheet = Menu(
        link=addresses.shared_url(request, table.match.get_absolute_url()),
        is_running=not (view.has_seen_the_end or table.match.was_given_up),
        has_moves_left=has_moves_left,
        may_remove=not table.is_last_round_played,
        removal_counts=not (table.match.is_forming or table.match.for_fun),
        still_in_time=waits.still_in_time(table),
        bench=benched(table),
        chain=series.chain(view),
        too_soon=str(TOO_SOON),
        awaited=[player for player in others if player.is_awaited and may_hand_over],
        strangers=_not_yet_refused(table, view, current_user(request)),
        reportable=_reportable(table, current_user(request)),
    )
    return show_sheet(request, view, _("At the table"), sheet, has_strip=False)


def _not_yet_refused(table: Table, view: PlayerView, user: User | None) -> list[Player]:
    if not (table.match.among_strangers and user and table.row_of(user)):
        return []
    left_out = {None, user.pk, *user.refuses.values_list("pk", flat=True)}
    return [player for player in view.players if player.user_id not in left_out]


def _reportable(table: Table, user: User | None) -> list[tuple[User, str]]:
    called = names_at(table, table.everyone) if user else {}
    return [(person, name) for person, name in called.items() if person != user]


@require_safe
def setup(request: HttpRequest, code: str) -> HttpResponse:
    """The lobby's controls, for a host whose first round is being sorted."""
    table = open_table(request, code)
    view = PlayerView.of(table, current_user(request))
    if table.match.in_lobby or not (table.match.is_forming and view.you and view.you.is_host):
        return go_to(request, table.match.get_absolute_url())
    link = addresses.shared_url(request, table.match.get_absolute_url())
    sheet = Setup(Lobby.of(table, view), SettingsForm.of(table.match), link)
    return show_sheet(request, view, _("Change setup"), sheet, has_strip=False)


@require_safe
def invitees(request: HttpRequest, code: str) -> HttpResponse:
    table, user = open_table(request, code), current_user(request)
    view = PlayerView.of(table, user)
    if not (user and view.you and table.match.is_forming and table.match.has_host):
        return go_to(request, table.match.get_absolute_url())
    known = companions(table, user)
    named = list(zip(known, numbered(each.name for each in known), strict=True))
    sheet = Invitees(named, is_full=not table.free_seats)
    return show_sheet(request, view, _("Invite someone"), sheet, has_strip=False)


@require_safe
def look(request: HttpRequest, code: str) -> HttpResponse:
    table = open_table(request, code)
    view = PlayerView.of(table, current_user(request))
    if view.you is None:
        return go_to(request, table.match.get_absolute_url())
    if not table.match.is_forming:
        return show_sheet(request, view, _("Your face"), Look([]), has_strip=False)
    sheet = Look(colour_choices([*table.free_colours, view.you.colour]))
    return show_sheet(request, view, _("Colour and face"), sheet, has_strip=False)


def view_of(request: HttpRequest, code: str) -> PlayerView:
    table = open_table(request, code)
    read_rounds([table])
    return PlayerView.of(table, current_user(request))


def show_sheet(
    request: HttpRequest, view: PlayerView, title: str, sheet: Sheet, *, has_strip: bool = True
) -> HttpResponse:
    match = view.match
    screen = SheetScreen(title, sheet, view, match, match.get_absolute_url(), view.you, has_strip)
    return screen.render(request, "sheet" if is_htmx(request) else "")
