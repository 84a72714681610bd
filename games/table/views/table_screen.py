"""Renders a table: the whole page, the whole screen, or only the parts that nobody is using."""

from dataclasses import dataclass, replace
from typing import Self

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django_htmx.http import reswap

from accounts.guests import current_user
from accounts.screen import Screen
from games import timestamps
from games.models import Match, Reaction
from games.rules import Order
from games.table.actions.dispatch import Outcome
from games.table.events import only_checkmarks
from games.table.forms.seats import SettingsForm
from games.table.projections import screens
from games.table.projections.alerts import Alerts, alerts
from games.table.projections.inbox import matches_needing, most_urgent
from games.table.projections.player_view import PlayerView
from games.table.projections.players import Player
from games.table.projections.screens.base import StageScreen
from games.table.projections.stages import Stage, stage_of
from games.table.projections.talk import Voice, voice
from games.table.projections.waiting import Waiting, waiting
from games.table.records import Table, read_rounds
from games.table.venue import Venue, venues
from games.table.views.joining import Joining

# These stages show who has answered the revenge, which changes without a new version.
UNVERSIONED = ("standings", "ended")
LEAD_TO_THE_CLUB = ("lobby", "tv_lobby", "standings", "ended")


@dataclass(frozen=True)
class TableScreen(Screen):
    template = "table/table.html"
    match: Match
    here: str
    socket: str
    view: PlayerView
    you: Player | None
    stage: Stage
    title: str
    done: list[str]
    time_left: int | None  # milliseconds
    is_live: bool
    is_first_hand: bool
    is_last_round_played: bool
    draft: tuple[Order, int] | None  # with its time, so that a tab can tell if its own is older
    waiting: Waiting | None
    needs_you: list[int]  # the ids of the matches that wait for the viewer
    needed_elsewhere: list[int]
    next_match: Match | None  # the most urgent of those, once the viewer has locked here
    voice: Voice | None
    tv: bool
    oob: bool  # the page keeps its stage, and takes only the live regions
    # The smallest answers do without these.
    screen: StageScreen | None = None
    alerts: Alerts | None = None
    joining: Joining | None = None
    settings: SettingsForm | None = None
    venue: Venue | None = None
    follows: str = ""  # an address that says which table to show, if not this table's own
    now: int = 0  # milliseconds
    notice: str = ""
    all_reactions: tuple[Reaction, ...] = tuple(Reaction)

    @classmethod
    def frame(cls, request: HttpRequest, table: Table, *, tv: bool = False) -> Self:
        user = None if tv else current_user(request)
        view = PlayerView.of(table, user)
        match, stage = table.match, stage_of(table, view, tv=tv)
        needs_you = matches_needing(user) if user else []
        elsewhere = [other for other in needs_you if other != match.pk]
        return cls(
            match=match,
            here=match.get_absolute_url(),
            socket=reverse("table_socket", "games.routing", args=[match.code]),
            view=view,
            you=view.you,
            stage=stage,
            title=_title(stage, view),
            done=table.done,
            time_left=None if view.has_seen_the_end else _time_left(match),
            is_live=not (match.is_slow or match.was_given_up or view.has_seen_the_end),
            draft=view.own_cards() if stage.name in ("sort", "showdown") else None,
            is_first_hand=(stage.name, view.round_number, stage.is_locked) == ("sort", 1, False)
            and not (match.is_daily or len(table.people) > 1),
            is_last_round_played=table.is_last_round_played,
            waiting=waiting(table) if stage.is_locked else None,
            needs_you=needs_you,
            needed_elsewhere=elsewhere,
            next_match=most_urgent(elsewhere) if stage.is_locked else None,
            voice=voice(table, user),
            tv=tv,
            oob=is_htmx(request) and request.headers.get("X-Stage") == stage.key,
        )


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def show(
    request: HttpRequest,
    table: Table,
    *,
    tv: bool = False,
    follows: str = "",
    venue: Venue | None = None,
    notice: str = "",
    status: int = 200,
) -> HttpResponse:
    """The table, or only the parts that the page lacks, going by its stage and version."""
    is_current = _has_version(request, table.match.version) and request.method != "POST"
    if table.match.has_begun and not is_current:
        read_rounds([table])  # all at once, since the totals need them
    screen = TableScreen.frame(request, table, tv=tv)
    name = screen.stage.name
    if screen.oob and is_current and name not in UNVERSIONED:
        return reswap(screen.render(request, "unchanged"), "none")
    is_idle = screen.oob and screen.stage.is_between_moves  # those have no live region
    if venue is None and name in LEAD_TO_THE_CLUB:
        venue = venues().venue_of(request, table.match)
    screen = replace(
        screen,
        screen=None if is_idle else screens.BY_STAGE[name].of(table, screen.view),
        alerts=alerts(table, screen.view),
        joining=Joining.of(request, table, screen.view),
        settings=SettingsForm.of(table.match) if table.match.in_lobby else None,
        now=timestamps.now(),
        follows=follows,
        venue=venue,
        notice=notice,
    )
    response = screen.render(request, "table" if is_htmx(request) else "", status)
    return reswap(response, "none") if screen.oob else response


def show_outcome(request: HttpRequest, outcome: Outcome) -> HttpResponse:
    table = outcome.table
    if only_checkmarks(outcome.events) and _has_version(request, table.match.version - 1):
        screen = TableScreen.frame(request, table)
        if screen.stage.key == f"{request.headers.get('X-Stage')}-locked" and outcome.events:
            # The hand on the screen is the hand that was just sent.
            return reswap(replace(screen, oob=True).render(request, "locked"), "none")
    return show(request, table)


def _has_version(request: HttpRequest, version: int) -> bool:
    return request.headers.get("X-Version") == str(version)


def _title(stage: Stage, view: PlayerView) -> str:
    if view.match.in_lobby:
        return _("Lobby")
    if stage.name in ("standings", "ended"):
        return _("Match over") if stage.name == "standings" else _("Match ended")
    return _("Round %(number)s") % {"number": view.round_number}


def _time_left(match: Match) -> int | None:
    left = match.clock.time_left(timezone.now())
    return None if left is None else round(left.total_seconds() * 1000)
