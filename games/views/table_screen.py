"""Renders a table: the whole page, the whole screen, or only the parts that nobody is using."""

from dataclasses import dataclass, replace
from typing import Self

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django_htmx.http import reswap

from accounts.guests import current_user
from accounts.screen import Screen
from games import timestamps
from games.actions.dispatch import Outcome
from games.events import only_checkmarks
from games.forms.seats import SettingsForm
from games.models import Match, Reaction
from games.projections import screens
from games.projections.alerts import Alerts, alerts
from games.projections.players import Player
from games.projections.screens.base import StageScreen
from games.projections.sight import Sight
from games.projections.stages import Stage, stage_of
from games.projections.talk import Voice, voice
from games.projections.waiting import Waiting, waiting
from games.records import Table, read_rounds
from games.rules import Order
from games.views.ways_in import WaysIn

# What these show can change while the table's version stays: who has answered the revenge.
UNVERSIONED = ("standings", "ended")


@dataclass(frozen=True)
class TableScreen(Screen):
    template = "games/table.html"
    match: Match
    here: str
    sight: Sight
    you: Player | None
    stage: Stage
    title: str
    done: list[str]
    time_left: int | None  # milliseconds
    is_live: bool
    is_first_hand: bool
    is_last_round_played: bool
    draft: tuple[Order, int] | None  # and its time, for a tab that comes to the front
    waiting: Waiting | None
    voice: Voice | None
    tv: bool
    oob: bool  # the page keeps its stage, and takes only the live regions
    # The smallest answers do without these.
    screen: StageScreen | None = None
    alerts: Alerts | None = None
    ways_in: WaysIn | None = None
    settings: SettingsForm | None = None
    follows: str = ""  # an address that says which table to show, if not this table's own
    now: int = 0  # milliseconds
    notice: str = ""
    all_reactions: tuple[Reaction, ...] = tuple(Reaction)

    @classmethod
    def frame(cls, request: HttpRequest, table: Table, *, tv: bool = False) -> Self:
        user = None if tv else current_user(request)
        sight = Sight.of(table, user)
        match, stage = table.match, stage_of(table, sight, tv=tv)
        return cls(
            match=match,
            here=match.get_absolute_url(),
            sight=sight,
            you=sight.you,
            stage=stage,
            title=_title(stage, sight),
            done=table.done,
            time_left=None if sight.has_seen_the_end else _time_left(match),
            is_live=not (match.is_slow or match.was_given_up or sight.has_seen_the_end),
            draft=sight.own_cards() if stage.name in ("sort", "showdown") else None,
            is_first_hand=(stage.name, sight.round_number, stage.is_locked) == ("sort", 1, False)
            and not (match.is_daily or len(table.people) > 1),
            is_last_round_played=table.is_last_round_played,
            waiting=waiting(table) if stage.is_locked else None,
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
    notice: str = "",
    status: int = 200,
) -> HttpResponse:
    """The page says which stage and version it has, and gets no more than it lacks."""
    is_current = _has_version(request, table.match.version) and request.method != "POST"
    if table.match.has_begun and not is_current:
        read_rounds([table])  # all at once, since the totals need them
    screen = TableScreen.frame(request, table, tv=tv)
    name = screen.stage.name
    if screen.oob and is_current and name not in UNVERSIONED:
        return reswap(screen.render(request, "unchanged"), "none")
    is_idle = screen.oob and screen.stage.is_between_moves  # those have no live region
    screen = replace(
        screen,
        screen=None if is_idle else screens.BY_STAGE[name].of(table, screen.sight),
        alerts=alerts(table, screen.sight),
        ways_in=WaysIn.of(request, table, screen.sight),
        settings=SettingsForm.of(table.match) if table.match.in_lobby else None,
        now=timestamps.now(),
        follows=follows,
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


def _title(stage: Stage, sight: Sight) -> str:
    if sight.match.in_lobby:
        return _("Lobby")
    if stage.name in ("standings", "ended"):
        return _("Match over") if stage.name == "standings" else _("Match ended")
    return _("Round %(number)s") % {"number": sight.round_number}


def _time_left(match: Match) -> int | None:
    if match.deadline is None:
        return None
    left = match.deadline - (match.paused_at or timezone.now())
    return max(round(left.total_seconds() * 1000), 0)
