"""Renders a table: the whole page, the whole screen, or only the parts that nobody is using."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django_htmx.http import reswap

from accounts.guests import current_user
from accounts.models import User
from accounts.screen import Screen
from games import timestamps
from games.models import Match, Reaction
from games.rules import Order
from games.table.forms.seats import SettingsForm
from games.table.projections import screens
from games.table.projections.alerts import Alerts, alerts
from games.table.projections.inbox import live_open_table, matches_needing
from games.table.projections.next_steps import NextSteps, next_steps
from games.table.projections.player_view import NextHand, PlayerView
from games.table.projections.players import Benched, Player, benched
from games.table.projections.round_partial import RoundPartial
from games.table.projections.screens.base import StageScreen
from games.table.projections.screens.ceremony import Ceremony
from games.table.projections.screens.results import Ended, FinalStandings
from games.table.projections.stages import Stage, stage_of
from games.table.projections.talk import Voice, voice
from games.table.projections.waiting import Waiting, waiting
from games.table.records import Table, read_rounds
from games.table.venue import Venue, venues
from games.table.views.joining import Joining

# These stages show who has answered the revenge, which changes without a new version.
UNVERSIONED = ("standings", "ended")
LEAD_TO_THE_CLUB = ("lobby", "standings", "ended")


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
    now: int  # the same, by the clock that stamps all drafts
    is_live: bool
    is_first_hand: bool
    is_last_round_played: bool
    draft: tuple[Order, int] | None  # with its time, so that a tab can tell if its own is older
    needs_you: list[int]  # the ids of the matches that wait for the viewer
    needed_elsewhere: list[int]
    call: Match | None  # the viewer's open table, while they pass the time at this one
    voice: Voice | None
    tv: bool
    oob: bool  # the page keeps its stage, and takes only the live regions
    # The smallest answers do without these.
    screen: StageScreen | None = None
    round_partial: str = ""
    next_hand: NextHand | None = None
    waiting: Waiting | None = None
    bench: Sequence[Benched] = ()
    alerts: Alerts | None = None
    joining: Joining | None = None
    settings: SettingsForm | None = None
    venue: Venue | None = None
    next_steps: NextSteps | None = None
    notice: str = ""
    all_reactions: tuple[Reaction, ...] = tuple(Reaction)

    @classmethod
    def frame(cls, request: HttpRequest, table: Table, *, tv: bool = False) -> Self:
        screen = cls.seen_by(None if tv else current_user(request), table, tv=tv)
        page = request.headers.get("X-Stage"), request.headers.get("X-Viewer", "")
        is_same = page == (screen.stage.key, screen.stage.viewer)
        return replace(screen, oob=is_htmx(request) and is_same)

    @classmethod
    def seen_by(cls, user: User | None, table: Table, *, tv: bool) -> Self:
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
            title=stage.title,
            done=table.done,
            time_left=None if view.has_seen_the_end else match.milliseconds_left,
            now=timestamps.now(),
            is_live=not (match.is_slow or match.was_given_up or view.has_seen_the_end),
            draft=view.own_cards() if stage.name in ("sort", "showdown") else None,
            is_first_hand=(stage.name, view.round_number, stage.is_locked) == ("sort", 1, False)
            and not (match.is_daily or match.house_rules or len(table.people) > 1),
            is_last_round_played=table.is_last_round_played,
            needs_you=needs_you,
            needed_elsewhere=elsewhere,
            call=live_open_table(elsewhere) if elsewhere and len(table.people) == 1 else None,
            voice=voice(table, user),
            tv=tv,
            oob=False,
        )

    def filled(self, table: Table, joining: Joining, venue: Venue | None) -> Self:
        stage, view = self.stage, self.view
        is_idle = self.oob and stage.is_between_moves  # those have no live region
        kind = Ceremony if self.tv and stage.name == "standings" else screens.BY_STAGE[stage.name]
        screen = None if is_idle else kind.of(table, view)
        return replace(
            self,
            screen=screen,
            round_partial=_what_lies_ahead(table, view) if stage.is_between_moves else "",
            next_hand=view.next_hand() if stage.is_locked or stage.is_between_moves else None,
            waiting=waiting(table, view, self.needs_you) if stage.is_locked else None,
            alerts=alerts(table, view),
            joining=joining,
            bench=joining.bench,
            settings=SettingsForm.of(table.match) if table.match.in_lobby else None,
            venue=venue,
            next_steps=_next_steps(table.match, screen, joining, venue),
        )


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def show(
    request: HttpRequest,
    table: Table,
    *,
    tv: bool = False,
    venue: Venue | None = None,
    notice: str = "",
    status: int = 200,
) -> HttpResponse:
    """The table, or only the parts that the page lacks, going by its stage and version."""
    is_current = _has_version(request, table.match.version) and request.method != "POST"
    if table.match.has_begun and not is_current:
        read_rounds([table])  # all at once, since the totals need them
    screen = TableScreen.frame(request, table, tv=tv)
    stage, view = screen.stage, screen.view
    if screen.oob and is_current and stage.name not in UNVERSIONED:
        return reswap(screen.render(request, "unchanged"), "none")
    if venue is None and (tv or stage.name in LEAD_TO_THE_CLUB):
        venue = venues().venue_of(request, table.match)
    screen = replace(screen.filled(table, Joining.of(request, table, view), venue), notice=notice)
    response = screen.render(request, "table" if is_htmx(request) else "", status)
    return reswap(response, "none") if screen.oob else response


def for_television(table: Table, link: str, venue: Venue | None) -> str:
    """The whole screen, with no request, so that it can be pushed."""
    read_rounds([table])
    joining = Joining(None, benched(table) if table.match.has_a_bench else [], link)
    screen = TableScreen.seen_by(None, table, tv=True).filled(table, joining, venue)
    return render_to_string(f"{screen.template}#table", vars(screen))


def _next_steps(
    match: Match, screen: StageScreen | None, joining: Joining, venue: Venue | None
) -> NextSteps | None:
    if not isinstance(screen, FinalStandings | Ended):
        return None
    is_bench_next = bool(joining.next_up)
    return next_steps(match, joining.row, screen.revenge, venue, is_bench_next, joining.may_find)


def _what_lies_ahead(table: Table, view: PlayerView) -> str:
    return RoundPartial.ahead_of(table, view.round_number, view.revealed).render()


def _has_version(request: HttpRequest, version: int) -> bool:
    return request.headers.get("X-Version") == str(version)
